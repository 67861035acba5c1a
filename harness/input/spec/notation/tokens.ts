/** A line of a spec as tokens, with statements' own spellings made plain. */
import { type Place, SpecError } from "../types.ts";

export interface Token extends Place {
  kind: "number" | "name" | "text" | "symbol" | "pattern" | "end";
  text: string;
  /** Whether a blank comes before it. */
  isSpaced: boolean;
}

const spellings: [RegExp, string][] = [
  [/<=|≤|≦|⩽|\\le(?:qq?|qslant)?(?![a-z])/y, "<="],
  [/>=|≥|≧|⩾|\\ge(?:qq?|qslant)?(?![a-z])/y, ">="],
  [/!=|≠|\\neq?(?![a-z])|\\not ?=/y, "!="],
  [/<|＜|\\lt(?![a-z])/y, "<"],
  [/>|＞|\\gt(?![a-z])/y, ">"],
  [/==?/y, "="],
  [/\.{2,}|(?:\. ){2}\.|[…⋯⋮︙]+|・{2,}|\\[lcvd]?dots[bc]?(?![a-z])/y, "..."],
  [/\*\*|\^/y, "^"],
  [/[*×·⋅∗]|\\(?:times|cdot)(?![a-z])/y, "*"],
  [/[-−–]/y, "-"],
  [/\\?%|\\[b]?mod(?![a-z])/y, "%"],
  [/\\?_/y, "_"],
  [/\||\\[lr]?vert(?![a-z])/y, "|"],
  [/[,，、]/y, ","],
  [/\\[dt]?frac(?![a-z])/y, "frac"],
  [/\\sum(?![a-z])|[Σ∑]/y, "∑"],
];

const blank =
  /[\s$`]+|\\[ ,;:!]|\\(?:q?quad|left|right|displaystyle|limits|rm)(?![a-z])|\\hspace\{[^}]*\}|\\[()]/y;
const wrappedName =
  /(?:\\(?:mathrm|mathit|text(?:tt|it|rm)?|operatorname) ?\{|\{\\(?:rm|it) )\s*(\p{L}[\p{L}\d]*)\s*\}/uy;
const name = /\\(min|max|ell|alpha|beta|theta)(?![a-z])|(\p{L}[\p{L}\d]*'*)/uy;
const number = /\d+(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const grouped = /\d{1,3}(?:(?:,|\{,\})\d{3})+(?![\d.]|,\d)/y;
const bullet = /\s*[-*•・]\s+/y;

/** `#` begins a comment at the start of a line or after a blank, except inside brackets or quotes. */
export function withoutComment(line: string): string {
  return line.match(/^(?:"(?:\\.|[^"\\])*"|\[(?:\\.|[^\]\\])*\]|(?<=\S)#|[^#])*/)?.[0].trimEnd() ?? "";
}

export function tokensOf(text: string, line: number, isConstraint: boolean): Token[] {
  const tokens: Token[] = [];
  let [at, depth, isSpaced] = [0, 0, true];
  const match = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    return pattern.exec(text);
  };
  const take = (length: number, kind: Token["kind"], meaning: string): void => {
    tokens.push({ kind, text: meaning, line, column: at + 1, isSpaced });
    [at, isSpaced] = [at + length, false];
  };
  if (isConstraint) at = match(bullet)?.[0].length ?? 0;
  while (at < text.length) {
    const skipped = match(blank) ?? (isConstraint ? null : match(/~/y));
    const [quoted, word] = [match(/"((?:\\.|[^"\\])*)"/y), match(wrappedName) ?? match(name)];
    const spelt = spellings.find(([pattern]) => match(pattern));
    // Within brackets a comma may part a list, unless no number would start as the next group does.
    const thousands = match(grouped);
    const digits =
      (thousands && (depth === 0 || /[,}]0|\{/.test(thousands[0])) ? thousands : null) ?? match(number);
    if (skipped) [at, isSpaced] = [at + skipped[0].length, isSpaced || /\s|^\\[,;:qh]|~/.test(skipped[0])];
    else if (match(/~/y)) take(text.length - at, "pattern", text.slice(at + 1));
    else if (quoted) take(quoted[0].length, "text", quoted[1].replace(/\\(.)/g, "$1"));
    else if (spelt) take(match(spelt[0])?.[0].length ?? 1, "symbol", spelt[1]);
    else if (digits) take(digits[0].length, "number", digits[0].replace(/[{,}]/g, ""));
    else if (word) take(word[0].length, "name", word[1] ?? word[2]);
    else if (match(/[+/(){}[\]:.]/y)) take(1, "symbol", text[at]);
    else throw strayError(text.slice(at), { line, column: at + 1 });
    if (!skipped && tokens.at(-1)?.kind === "symbol")
      depth += Number("({[".includes(text[at - 1])) - Number(")}]".includes(text[at - 1]));
  }
  // A constraint that was copied from a list may end as a sentence does.
  if (isConstraint && [".", ","].includes(tokens.at(-1)?.text ?? "") && tokens.at(-1)?.kind === "symbol")
    tokens.pop();
  return [...tokens, { kind: "end", text: "", line, column: text.length + 1, isSpaced: true }];
}

function strayError(rest: string, place: Place): SpecError {
  if (rest.startsWith('"')) return new SpecError("This quote is not closed. Add the other one.", place);
  const [stray] = rest.match(/^\\[a-zA-Z]+|^./su) ?? [rest];
  return new SpecError(
    `${stray} has no meaning here. Remove it, or put a word that the input holds in "quotes".`,
    place,
  );
}

/** Reads tokens in order. */
export class Cursor {
  private readonly tokens: Token[];
  private at = 0;

  constructor(tokens: Token[]) {
    this.tokens = tokens;
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.at + ahead, this.tokens.length - 1)];
  }

  next(): Token {
    const token = this.peek();
    this.at++;
    return token;
  }

  sees(...symbols: string[]): boolean {
    return this.peek().kind === "symbol" && symbols.includes(this.peek().text);
  }

  /** Moves past the symbol if it comes next. */
  accept(...symbols: string[]): string | undefined {
    return this.sees(...symbols) ? this.next().text : undefined;
  }

  expect(symbol: string): void {
    if (!this.accept(symbol)) throw this.unexpected(`"${symbol}"`);
  }

  unexpected(wanted: string): SpecError {
    const token = this.peek();
    const found = token.kind === "end" ? "the line ends" : `there is "${token.text}"`;
    return new SpecError(`Write ${wanted} here, where ${found}.`, token);
  }
}
