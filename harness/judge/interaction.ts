import { finished } from "node:stream/promises";
import { settleAll } from "../model/lazy.ts";
import type { TranscriptLine } from "../model/result.ts";
import type { Conversation } from "../run/box.ts";
import { type Job, neverMs, type RunResult } from "../run/job.ts";
import type { Worker } from "../run/worker-pool.ts";
import { type CaseData, checkResultOf, handOver, type SpecialJudge } from "./checker.ts";
import { helperJob } from "./helper.ts";
import { type CheckResult, type RunLimits, rejectionOf } from "./run-verdict.ts";
import { Transcript } from "./transcript.ts";

export interface Interaction {
  outcome: CheckResult;
  run: RunResult;
  transcript: TranscriptLine[];
}

/** The wall limit grows by this for each message, so that the judge's relaying costs a solution nothing. */
const relayAllowanceMs = 0.25;

/**
 * Runs a solution against an interactor. The judge relays between them, and tells one side of the
 * other's end only after it has learnt of it itself, so which ended first is never a race.
 */
export async function interact(
  worker: Worker,
  solutionJob: Job,
  limits: RunLimits,
  interactor: SpecialJudge,
  data: CaseData,
): Promise<Interaction> {
  const [solutionBox, judgeBox] = [worker.solution(), worker.helper()];
  const judgeJob = helperJob(interactor, handOver(interactor, judgeBox, data, Buffer.alloc(0)), data.signal);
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

  const [ended, outcome] = await settleAll([
    solution.ended.finally(() => {
      solutionEndedAt = performance.now();
    }),
    judge.ended.then((run) => {
      judgeEndedFirst = solutionEndedAt === undefined;
      const ruled = attempt(() => checkResultOf(interactor, judgeBox, run, data));
      if (ruled instanceof Error || ruled.verdict !== "AC") solutionBox.stop();
      // An interactor that had to be stopped is at fault, however the solution ended.
      if (ruled instanceof Error && (judgeEndedFirst || run.stopped !== "")) throw ruled;
      return ruled;
    }),
    relay(solution, judge, "solution"),
    relay(judge, solution, "interactor"),
  ]).finally(() => clearInterval(clock));

  const run: RunResult = {
    ...ended,
    outputBytes: transcript.bytes.solution,
    stopped: timedOut ? "wall" : ended.stopped,
  };
  const isRejectedFirst = judgeEndedFirst && !(outcome instanceof Error) && outcome.verdict !== "AC";
  const decided = (isRejectedFirst ? undefined : rejectionOf(run, limits)) ?? outcome;
  if (decided instanceof Error) throw decided;
  return { outcome: decided, run, transcript: transcript.lines() };
}

/** An interactor that crashes on meeting a dead solution's silence is excused, so its fault is a value. */
function attempt(rule: () => CheckResult): CheckResult | Error {
  try {
    return rule();
  } catch (error) {
    return error as Error;
  }
}
