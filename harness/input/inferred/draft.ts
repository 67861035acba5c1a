import { range } from "../../model/collections.ts";
import { remembered } from "../../model/lazy.ts";
import type { Dimension, Parse, Part } from "./format.ts";
import { type Cell, type Lines, type Span, tokenAt, without } from "./text.ts";

/** Changes to a parsed input, named by the original places, so that they can be made in any order. */
export class Draft {
  private readonly parse: Parse;
  private readonly changed = new Map<number, (string | undefined)[]>();
  private readonly dropped = new Set<number>();

  constructor(parse: Parse) {
    this.parse = parse;
  }

  get([line, index]: Cell): string | undefined {
    return (this.changed.get(line) ?? this.parse.lines[line])[index];
  }

  /** Undefined removes the token. */
  set([line, index]: Cell, token: string | undefined): void {
    remembered(this.changed, line, () => [...this.parse.lines[line]])[index] = token;
  }

  dropLine(line: number): void {
    this.dropped.add(line);
  }

  hasLine(line: number): boolean {
    return !this.dropped.has(line);
  }

  /** Removes the items in `span` from a part. One that is an item short or long stays so. */
  cut(part: Part, [start, end]: Span): void {
    const length = lengthOf(this.parse, part);
    const amount = Math.min(length, (end - start) * part.factor);
    const first = Math.min(start * part.factor, length - amount);
    if (part.kind === "characters") {
      this.parse.lines[part.line].forEach((token, index) => {
        this.set([part.line, index], without([...token], [first, first + amount]).join(""));
      });
      return;
    }
    for (const item of range(amount).map((step) => first + step)) {
      if (part.kind === "tokens") this.set([part.line, part.start + item], undefined);
      else for (let line = part.rows[item][0]; line < part.rows[item][1]; line++) this.dropLine(line);
    }
  }

  /** Makes every count of rows, but `except`, say how many are left. */
  recountRows(except?: Cell): void {
    for (const { counter, parts } of this.parse.dimensions) {
      const [part] = parts;
      if (!counter || counter === except || part.kind !== "rows") continue;
      const left = part.rows.filter(([line]) => this.hasLine(line)).length;
      if (left < part.rows.length) this.set(counter, String(Math.floor((left - part.offset) / part.factor)));
    }
  }

  lines(): Lines {
    return this.parse.lines
      .map((tokens, line) => this.changed.get(line)?.filter((token) => token !== undefined) ?? tokens)
      .filter((_, line) => this.hasLine(line));
  }
}

function lengthOf({ lines }: Parse, part: Part): number {
  if (part.kind === "rows") return part.rows.length;
  return part.kind === "tokens" ? lines[part.line].length - part.start : (lines[part.line][0]?.length ?? 0);
}

export function sizeOf(parse: Parse, { counter, parts }: Dimension): number {
  return counter ? Number(tokenAt(parse.lines, counter)) : lengthOf(parse, parts[0]);
}

/** Removes the same items from every part of a dimension, and mends its count. */
export function cutDimension(
  parse: Parse,
  dimension: Dimension,
  span: Span,
  draft = new Draft(parse),
): Draft {
  for (const part of dimension.parts) draft.cut(part, span);
  if (dimension.counter) draft.set(dimension.counter, String(sizeOf(parse, dimension) - (span[1] - span[0])));
  return draft;
}
