/**
 * A short list of random values is distinct by luck, and a few random edges have no cycle. Long ones are
 * not so lucky. Crowding a site's values shows at a small size which shape the largest inputs will need.
 */
import { Random } from "../../input/random.ts";
import { type Habits, plainHabit } from "./habits.ts";
import type { Planner } from "./planner.ts";
import type { Habit } from "./protocol.ts";
import type { Site } from "./sites.ts";

/** The freest first: renamed vertices and either direction, then each direction, and then in order. */
const edgeShapes: Partial<Habit>[] = [18, 10, 2, 14, 8, 12].map((variant) => ({ shape: "edges", variant }));
const pairShapes: Partial<Habit>[] = [18, 2].map((variant) => ({ shape: "pairs", variant }));
const seeds = [1, 2];
const mostPasses = 12;

/** The planner's needed habits, with a shape for each site whose values may not collide. */
export async function habitsForLargest(planner: Planner): Promise<Habits> {
  const { chooser, needed } = planner;
  const sites = [...planner.sites];
  let habits: Habits = new Map(sites.map((site) => [site.id, needed.get(site.id) ?? chooser.plain(site)]));
  for (const [at, site] of sites.entries()) {
    const isList = site.kind === "integer" && site.role === "value" && site.visits > 1;
    const habit = habits.get(site.id) ?? plainHabit;
    if (!isList || setsBothEnds(habit) || setsBothEnds(habits.get(sites[at - 1]?.id))) continue;
    const shapes = [...edgeShapes, ...(chooser.mayBePair(site) ? pairShapes : [])];
    const asEdges =
      chooser.mayBeEdge(site) && (await remedy(planner, habits, sites.slice(at, at + 2), shapes));
    habits =
      asEdges ||
      (habit.shape === "any" && (await remedy(planner, habits, [site], [{ shape: "distinct" }]))) ||
      habits;
  }
  return habits;
}

function setsBothEnds(habit: Habit | undefined): boolean {
  return habit?.shape === "edges" || habit?.shape === "pairs";
}

/** `habits` with the first of `shapes` for the first of `crowd` that halves the passes which crowding costs. */
async function remedy(
  planner: Planner,
  habits: Habits,
  crowd: Site[],
  shapes: Partial<Habit>[],
): Promise<Habits | undefined> {
  const shapeless = withChange(habits, crowd, { shape: "any" });
  const crowded = withChange(shapeless, crowd, { regime: "lowest3" });
  const most = Math.min(mostPasses, (await passesFor(planner, crowded)) / 2);
  for (const shape of most >= seeds.length ? shapes : [])
    if ((await passesFor(planner, withChange(crowded, [crowd[0]], shape))) <= most)
      return withChange(shapeless, [crowd[0]], shape);
  return undefined;
}

function withChange(habits: Habits, sites: Site[], change: Partial<Habit>): Habits {
  const changed = sites.map(({ id }) => [id, { ...plainHabit, ...habits.get(id), ...change }] as const);
  return new Map([...habits, ...changed]);
}

/** Over all seeds, and infinite if one gives no valid input. */
async function passesFor(planner: Planner, habits: Habits): Promise<number> {
  let total = 0;
  for (const seed of seeds) {
    const attempt = await planner.attempt(planner.planNear(planner.reach, habits, new Random(seed)));
    if (attempt.text === undefined) return Infinity;
    total += attempt.passes;
  }
  return total;
}
