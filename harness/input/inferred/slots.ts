import { groupBy } from "../../model/collections.ts";
import { type Parse, slotOf } from "./format.ts";
import { type Cell, cellsOf, isInteger, tokenAt } from "./text.ts";

/** The cells of each slot, less those that count something or mark the end. */
export function dataSlots(parse: Parse, cells: Cell[] = cellsOf(parse.lines)): Cell[][] {
  const counters = new Set(parse.dimensions.map(({ counter }) => String(counter)));
  const data = cells.filter((cell) => cell[0] < parse.roles.length && !counters.has(String(cell)));
  return groupBy(data, (cell) => slotOf(parse, cell));
}

export function numberSlots(parse: Parse, cells?: Cell[]): Cell[][] {
  return dataSlots(parse, cells).filter((slot) =>
    slot.every((cell) => isInteger(tokenAt(parse.lines, cell))),
  );
}
