import { finished } from "node:stream/promises";
import { settleAll } from "../model/lazy.ts";
import type { TranscriptLine } from "../model/result.ts";
import type { Conversation } from "../run/box.ts";
import { type Facts, type Job, neverMs } from "../run/job.ts";
import type { Lane } from "../run/machine.ts";
import { type Brief, handOver, rulingOf, type SpecialJudge } from "./checker.ts";
import { helperJob } from "./helper.ts";
import { type Ruling, type RunLimits, rejectionOf } from "./run-verdict.ts";
import { Transcript } from "./transcript.ts";

export interface Interaction {
  ruling: Ruling;
  facts: Facts;
  transcript: TranscriptLine[];
}

/** The wall limit grows by this for each message, so that the judge's relaying costs a solution nothing. */
const relayAllowanceMs = 0.25;

/**
 * Runs a solution against an interactor. The judge relays between them, and tells one side of the
 * other's end only after it has learnt of it itself, so which ended first is never a race.
 */
export async function interact(
  lane: Lane,
  solutionJob: Job,
  limits: RunLimits,
  interactor: SpecialJudge,
  brief: Brief,
): Promise<Interaction> {
  const [solutionBox, judgeBox] = [lane.solution(), lane.helper()];
  const judgeJob = helperJob(
    interactor,
    handOver(interactor, judgeBox, brief, Buffer.alloc(0)),
    brief.signal,
  );
  const untimed = (job: Job): Job => ({ ...job, ceilings: { ...job.ceilings, wallMs: neverMs } });
  const judge = judgeBox.converse(untimed(judgeJob));
  const solution = solutionBox.converse(untimed(solutionJob));

  const transcript = new Transcript();
  const relay = (from: Conversation, to: Conversation, speaker: TranscriptLine["from"]): Promise<void> => {
    from.stdout.on("data", (chunk: Buffer) => {
      transcript.add(speaker, chunk);
      if (transcript.bytes[speaker] <= limits.outputLimitBytes) to.stdin.write(chunk);
      else (speaker === "solution" ? solutionBox : judgeBox).stop();
    });
    return finished(from.stdout).then(() => void to.stdin.end());
  };

  const started = performance.now();
  let solutionEndedAt: number | undefined;
  let judgeEndedFirst = false;
  let timedOut = false;
  const clock = setInterval(() => {
    if (solutionEndedAt !== undefined) {
      if (performance.now() - solutionEndedAt > interactor.limits.timeLimitMs) judgeBox.stop();
    } else if (
      performance.now() - started >
      solutionJob.ceilings.wallMs + transcript.messages * relayAllowanceMs
    ) {
      timedOut = true;
      solutionBox.stop();
    }
  }, 20);

  const [ended, ruling] = await settleAll([
    solution.ended.finally(() => {
      solutionEndedAt = performance.now();
    }),
    judge.ended.then((facts) => {
      judgeEndedFirst = solutionEndedAt === undefined;
      const outcome = attempt(() => rulingOf(interactor, judgeBox, facts, brief));
      if (outcome instanceof Error || outcome.verdict !== "AC") solutionBox.stop();
      // An interactor that had to be stopped is at fault, however the solution ended.
      if (outcome instanceof Error && (judgeEndedFirst || facts.stopped !== "")) throw outcome;
      return outcome;
    }),
    relay(solution, judge, "solution"),
    relay(judge, solution, "interactor"),
  ]).finally(() => clearInterval(clock));

  const facts: Facts = {
    ...ended,
    outputBytes: transcript.bytes.solution,
    stopped: timedOut ? "wall" : ended.stopped,
  };
  const isRejectedFirst = judgeEndedFirst && !(ruling instanceof Error) && ruling.verdict !== "AC";
  const decided = (isRejectedFirst ? undefined : rejectionOf(facts, limits)) ?? ruling;
  if (decided instanceof Error) throw decided;
  return { ruling: decided, facts, transcript: transcript.lines() };
}

/** An interactor that crashes on meeting a dead solution's silence is excused, so its fault is a value. */
function attempt(rule: () => Ruling): Ruling | Error {
  try {
    return rule();
  } catch (error) {
    return error as Error;
  }
}
