/** Raises the dimensions of a plan as far as a validator's bounds and checks allow. */

import { highestAccepted } from "../../input/bisect.ts";
import type { Random } from "../../input/random.ts";
import { modestSize, unboundedSize } from "../../input/sizes.ts";
import { specLimits } from "../../input/spec/types.ts";
import type { Habits } from "./habits.ts";
import type { Dimension, Made, Plan, Planner } from "./planner.ts";
import type { Attempt } from "./protocol.ts";

/** Where dimensions compete, which gets its room first. */
export type Priority = "first" | "balanced" | "last";

export interface Largest extends Made {
  isMaximum: boolean;
}

const modestCases = 10;
const cheapLetters = 10_000;
/** Cases are added only while the input is within this, since a statement seldom means all to be large at once. */
const valuesForCases = 400_000;
const mostWork = 100_000_000;

export async function largestFor(
  planner: Planner,
  start: Habits,
  priority: Priority,
  random: Random,
): Promise<Largest | undefined> {
  const near = (size: number) => (habits: Habits) => planner.planNear(size, habits, random);
  const proven = await planner.settle(start, near(planner.reach), 8, random);
  if (!proven) return undefined;
  // From as small as can be, so that the first to be raised has all the room.
  let base: Made | undefined;
  for (const size of [1, 2, 4, 10]) base ??= await planner.settle(proven.plan.habits, near(size), 1, random);
  const raised = await new Raiser(planner, base ?? proven).run(priority);
  return raised.text.length >= proven.text.length || raised.isMaximum
    ? raised
    : { ...proven, isMaximum: false };
}

class Raiser {
  private readonly planner: Planner;
  private readonly dimensions: Dimension[];
  private readonly mostWork: number;
  private best: Made;
  private spareSeeds = 2;
  /** What stopped each dimension the last time that it was raised. */
  private readonly obstacles = new Map<Dimension, Attempt & { size: number }>();
  private readonly unbounded = new Set<Dimension>();

  constructor(planner: Planner, start: Made) {
    this.planner = planner;
    this.best = start;
    this.dimensions = planner.dimensionsOf(start.plan.habits);
    this.mostWork = planner.work + mostWork;
  }

  async run(priority: Priority): Promise<Largest> {
    for (const each of this.dimensions) if (await this.isUnbounded(each)) this.unbounded.add(each);
    const cases = this.dimensions.filter((each) => this.countsCases(each));
    const inner = this.dimensions.filter((each) => !cases.includes(each));
    const lead = { first: inner.slice(0, 1), balanced: [], last: cases.length > 0 ? cases : inner.slice(-1) }[
      priority
    ];
    const together = priority === "balanced" ? this.dimensions : inner;
    const isSettled = priority === "first" && (await this.raiseToTop(inner));
    const groups = isSettled ? [] : [lead, together, ...inner.map((each) => [each])];
    for (const group of [...groups, cases]) await this.raise(group);
    const isMaximum = this.dimensions.every((each) => cases.includes(each) || this.isAtMaximum(each));
    return { ...this.best, isMaximum: isMaximum && (inner.length > 0 || this.unbounded.size === 0) };
  }

  private countsCases({ isOuter, isLoop }: Dimension): boolean {
    return isLoop ? this.planner.countsOf(this.best.plan.habits).some(({ visits }) => visits > 1) : isOuter;
  }

  /** A read that states no bound may have an `ensure` that does. */
  private async isUnbounded(dimension: Dimension): Promise<boolean> {
    if (dimension.site.isBounded && !dimension.isLoop) return false;
    const { text, isTooLarge, failedCheck } = await this.planner.attempt(
      this.planWith([[dimension, unboundedSize]]),
      specLimits.values,
    );
    return text !== undefined || (isTooLarge && failedCheck === undefined);
  }

  private topOf(dimension: Dimension): number {
    if (this.unbounded.has(dimension)) return this.countsCases(dimension) ? modestCases : modestSize;
    return dimension.site.isBounded && !dimension.isLoop ? Number.MAX_SAFE_INTEGER : unboundedSize;
  }

  private sizeOf({ key }: Dimension): number {
    return this.best.plan.sizes.get(key) ?? 1;
  }

  private planWith(sizes: [Dimension, number][]): Plan {
    const { plan } = this.best;
    return {
      ...plan,
      sizes: new Map([...plan.sizes, ...sizes.map(([{ key }, size]) => [key, size] as const)]),
    };
  }

  private raiseToTop(group: Dimension[]): Promise<boolean> {
    return this.accepts(group, Number.MAX_SAFE_INTEGER);
  }

  private async raise(group: Dimension[]): Promise<void> {
    if (await this.raiseToTop(group)) return;
    const known = Math.min(...group.map((each) => this.sizeOf(each)));
    const met =
      this.obstacles.get(group[0])?.sites.filter(({ id }) => group.some(({ site }) => site.id === id)) ?? [];
    const top = Math.min(
      Math.max(...group.map((each) => this.topOf(each))),
      group.some(({ isLoop }) => isLoop) || met.length < group.length
        ? specLimits.values
        : Math.max(...met.map(({ hi }) => hi)),
    );
    await highestAccepted(BigInt(known), BigInt(top), (size) => this.accepts(group, Number(size)));
  }

  private async accepts(group: Dimension[], size: number): Promise<boolean> {
    const sizes = group.map((each): [Dimension, number] => [
      each,
      Math.max(this.sizeOf(each), Math.min(size, this.topOf(each))),
    ]);
    if (sizes.every(([each, wanted]) => wanted === this.sizeOf(each))) return true;
    const mostValues = group.some((each) => this.countsCases(each)) ? valuesForCases : specLimits.values;
    if (this.planner.work > this.mostWork || this.isNearEnough(group[0], mostValues)) return false;
    let plan = this.planWith(sizes);
    let attempt = await this.planner.attempt(plan, mostValues);
    // One unlucky line would stop every size that has this seed.
    while (attempt.failedCheck !== undefined && !this.isOnSize(attempt, group[0]) && this.spareSeeds > 0) {
      plan = { ...plan, seed: plan.seed + this.spareSeeds-- };
      attempt = await this.planner.attempt(plan, mostValues);
    }
    if (attempt.text !== undefined) this.best = { plan, attempt, text: attempt.text };
    else for (const each of group) this.obstacles.set(each, { ...attempt, size });
    return attempt.text !== undefined;
  }

  /** Only a bound on size is worth reaching exactly: not the limit on values, nor a check that wants luck. */
  private isNearEnough(dimension: Dimension, mostValues: number): boolean {
    const obstacle = this.obstacles.get(dimension);
    if (!obstacle) return false;
    const { letters } = this.best.attempt;
    if (obstacle.isTooLarge) return letters > 2 * mostValues;
    const isNear = obstacle.size <= 2 * this.sizeOf(dimension);
    return letters > cheapLetters && isNear && !this.isOnSize(obstacle, dimension);
  }

  /** At its read's bound, or at that of a check on sizes. A check that no habit could meet is no maximum. */
  private isAtMaximum(dimension: Dimension): boolean {
    const { site, isLoop } = dimension;
    if (this.unbounded.has(dimension)) return false;
    const record = this.best.attempt.sites.find(({ id }) => id === site.id);
    if (!record || (record.wasAtTop && !isLoop)) return true;
    // A count that must be odd may stop one short, but any other shape could be holding it back.
    if (this.sizeOf(dimension) === this.topOf(dimension)) return isLoop || record.largest >= record.hi - 1;
    const obstacle = this.obstacles.get(dimension);
    return obstacle !== undefined && this.planner.work <= this.mostWork && this.isOnSize(obstacle, dimension);
  }

  private isOnSize({ failedCheck, isOfWhole, sites }: Attempt, { site }: Dimension): boolean {
    if (failedCheck === undefined) return false;
    const blamesSize = sites.some(
      ({ id, isBlamed }) =>
        isBlamed &&
        (id === site.id || this.planner.sites.some((each) => each.id === id && each.role === "count")),
    );
    return blamesSize || (isOfWhole === true && !this.planner.troublesomeChecks.has(failedCheck));
  }
}
