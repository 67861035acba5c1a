import { createRequire } from "node:module";
import * as v from "valibot";
import { JudgeError, messageOf } from "../model/error.ts";
import { shown } from "./paths.ts";
import { readText } from "./text.ts";

export function readJson(file: string): unknown {
  return parseFile(file, "JSON", JSON.parse);
}

export function readYaml(file: string): unknown {
  // Loaded here because most runs read no YAML.
  const yaml: typeof import("yaml") = createRequire(import.meta.url)("yaml");
  return parseFile(file, "YAML", (text) => yaml.parse(text, { logLevel: "error" }) ?? {});
}

function parseFile(file: string, language: string, parse: (text: string) => unknown): unknown {
  const text = readText(file);
  try {
    return parse(text);
  } catch (error) {
    const cause = messageOf(error)
      .split("\n")[0]
      .replace(/:$/, "")
      .replace(/ in JSON at position (\d+).*/, (_, at) => ` on line ${text.slice(0, at).split("\n").length}`);
    throw new JudgeError(`${shown(file)} is not valid ${language}: ${cause}. Mend its syntax.`, file);
  }
}

/** `data` if it fits the schema. `file` is where it came from, unless it was posted. */
export function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
  file?: string,
): v.InferOutput<Schema> {
  const parsed = v.safeParse(schema, data, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const key = v.getDotPath(issue);
  const wanted = (issue.expected ?? "valid").replace(/^(?:string|number|boolean)$/, "a $&");
  const cause =
    key === null
      ? `it must hold an object, not ${issue.received}`
      : issue.input === undefined
        ? `"${key}" is missing. Add it`
        : `"${key}" is ${issue.received.slice(0, 80)}. Make it ${wanted}`;
  throw new JudgeError(`${file ? shown(file) : "The payload"}: ${cause}.`, file);
}
