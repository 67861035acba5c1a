import { remembered } from "../../../model/lazy.ts";
import { Random } from "../../random.ts";
import { type Blueprint, blueprintOf } from "../generate/builder.ts";
import type { Chooser } from "../generate/chooser.ts";
import { tryToBuild } from "../generate/generate.ts";
import { parseSpec } from "../parse.ts";
import type { Scope } from "../scope.ts";
import { SpecError } from "../types.ts";
import { type Departure, Imitation } from "./imitation.ts";
import { type Sketch, specTextOf } from "./sketch.ts";

export type Accepts = (input: string) => Promise<boolean>;

/** One way to make an input that a sketch allows. */
export type Way = (blueprint: Blueprint) => Chooser;

/** Past either, every further input counts as refused. */
const mostQuestions = 1500;
const mostCharacters = 100_000_000;
const longestRemembered = 2000;

/** Makes inputs by sketches, and puts them to the validator. */
export class Experiments {
  readonly random: Random = new Random();
  /** The shortest first. */
  readonly examples: Scope[];
  private readonly validator: Accepts;
  private readonly answers = new Map<string, Promise<boolean>>();
  private readonly blueprints = new WeakMap<Sketch, Blueprint | undefined>();
  private questions = 0;
  private characters = 0;

  constructor(examples: Scope[], validator: Accepts) {
    this.examples = examples;
    this.validator = validator;
  }

  get isSpent(): boolean {
    return this.questions >= mostQuestions || this.characters >= mostCharacters;
  }

  imitating(model: Scope, departure: Departure): Way {
    return (blueprint) => new Imitation(blueprint, model, departure, this.random);
  }

  /** Undefined if its constraints cannot be met. */
  blueprintFor(sketch: Sketch): Blueprint | undefined {
    if (!this.blueprints.has(sketch))
      this.blueprints.set(
        sketch,
        unlessUnmet(() => blueprintOf(parseSpec(specTextOf(sketch)))),
      );
    return this.blueprints.get(sketch);
  }

  make(sketch: Sketch, way: Way): string | undefined {
    const blueprint = this.isSpent ? undefined : this.blueprintFor(sketch);
    const made = blueprint && unlessUnmet(() => tryToBuild(blueprint, way(blueprint)));
    return typeof made === "string" ? made : undefined;
  }

  async accepts(input: string | undefined): Promise<boolean> {
    if (input === undefined || this.isSpent) return false;
    const ask = (): Promise<boolean> => {
      this.questions++;
      this.characters += input.length;
      return this.validator(input);
    };
    return input.length > longestRemembered ? ask() : remembered(this.answers, input, ask);
  }
}

export function unlessUnmet<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof SpecError) return undefined;
    throw error;
  }
}
