import { shown } from "../../files/paths.ts";
import { attemptAt, type TemplateChoice } from "../../jobs/scaffold.ts";
import { Library } from "../../problem/library.ts";
import { locateOne } from "../../problem/locate.ts";
import { addressOf } from "../../problem/survey.ts";
import { languageNamed, languageOf } from "../../program/languages/registry.ts";
import { statementLines } from "../../report/statement.ts";
import type { Words } from "../batch.ts";
import type { Flags } from "../flags.ts";
import { print, say, stdoutTerminal } from "../output.ts";
import { keepJudging } from "./test.ts";

export function practice(words: Words, flags: Flags & TemplateChoice): Promise<number> {
  const { problem } = locateOne(words, flags);
  const { file, isNew } = attemptAt(problem, flags);
  print([...statementLines(problem, stdoutTerminal()), ""]);
  say(`${isNew ? "Your attempt is" : "Resuming"} ${shown(file)}`, "");
  // The extension says most of it, but not pypy or cpp17.
  const isVariant = flags.lang !== undefined && languageNamed(flags.lang) !== languageOf({ file });
  const language = flags.language ?? (isVariant ? flags.lang : undefined);
  // A blank attempt has no verdict worth reading, and is not a try.
  return keepJudging(
    "test",
    [addressOf(problem, new Library(undefined)), file],
    { ...flags, language, watch: true },
    isNew,
  );
}
