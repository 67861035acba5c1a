import pMap from "p-map";

/** Maps with bounded concurrency. After an error nothing more is started, and nothing is left running. */
export async function inParallel<T, R>(
  items: T[],
  concurrency: number,
  map: (item: T, index: number) => Promise<R>,
): Promise<R[]> {
  let first: { index: number; error: unknown } | undefined;
  const guarded = async (item: T, index: number): Promise<R | undefined> => {
    try {
      return first ? undefined : await map(item, index);
    } catch (error) {
      if (!first || index < first.index) first = { index, error };
      return undefined;
    }
  };
  const results = await pMap(items, guarded, { concurrency });
  if (first) throw first.error;
  return results as R[];
}
