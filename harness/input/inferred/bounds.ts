import { remembered } from "../../model/lazy.ts";
import { type Field, fieldsIn, type Parse } from "./format.ts";
import { forEachScope, rangeOf, type Slot, slotsOf } from "./slots.ts";
import type { Steps } from "./steps.ts";

/** How the integers of a slot are bounded in every example. */
export interface Bound {
  /** The lowest value that a pass should aim at. */
  floor: number;
  /** The fields that the slot never passes, each with 1 if it never reaches it either, else 0. */
  limits: Map<Field, number>;
}

/** Guides the passes to candidates that are likely to be valid. It rejects nothing. */
export type Bounds = ReadonlyMap<Field, Bound>;

/** With a validator, values below any that were seen are worth a try. */
export function* learnBounds(examples: Parse[], hasValidator: boolean): Steps<Bounds> {
  const bounds = new Map<Field, Bound>();
  for (const example of examples) {
    for (const slot of yield* slotsOf(example)) {
      const bound = remembered(bounds, slot.field, () => ({
        floor: hasValidator ? 1 : Infinity,
        limits: new Map(possibleLimits(example, slot).map((field) => [field, 1])),
      }));
      bound.floor = Math.min(bound.floor, rangeOf(slot.values).least);
      if (!slot.hasOnlyIntegers || slot.isTag || bound.floor < -1) bound.limits.clear();
      for (const [field, known] of bound.limits) {
        let gap = known;
        forEachScope(example, slot, field, (start, end, token) => {
          gap = Math.min(gap, Number(token) - rangeOf(slot.values, start, end).most);
        });
        if (gap >= 0) bound.limits.set(field, Math.floor(gap));
        else bound.limits.delete(field);
        yield;
      }
    }
  }
  return bounds;
}

/** The fields of one row are each other's peers, as in `l r`, and not sizes. */
function possibleLimits({ roles }: Parse, { rule, lines, field }: Slot): Field[] {
  const role = roles[lines[0]];
  return fieldsIn(rule.rows ? role.outer : role).filter((each) => each !== field);
}

/** Whether some slot that is not a count stays within a field. */
export function isLimit(bounds: Bounds, slots: Slot[], field: Field): boolean {
  return slots.some((slot) => !slot.isCounter && bounds.get(slot.field)?.limits.has(field));
}
