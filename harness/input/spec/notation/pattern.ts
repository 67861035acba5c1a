/** Reads what follows `~`. */
import { unique } from "../../../model/collections.ts";
import { constant } from "../expression.ts";
import { type Pattern, type Piece, type Place, SpecError } from "../types.ts";
import { type Namespace, resolve } from "./resolve.ts";
import { parseList } from "./terms.ts";
import { Cursor, type Token, tokensOf } from "./tokens.ts";

const part =
  /\s*(?:(\|)|"((?:\\.|[^"\\])*)"|(\[(?:\\.|[^\]\\])*\]|\\.|[^\s"()[\]{}|+*?\\])(?:([+*?])|\{((?:[^{}]|\{[^{}]*\})*)\})?)/uy;
const mostLetters = 20_000;

export function parsePattern(token: Token, names: Namespace): Pattern {
  const text = token.text.trimEnd().replace(/^(\s*)\(([^()]*)\)$/, "$1 $2");
  const alternatives: Piece[][] = [[]];
  for (let at = 0; at < text.length; at = part.lastIndex) {
    const place = { line: token.line, column: token.column + 1 + at + text.slice(at).search(/\S/) };
    part.lastIndex = at;
    const match = part.exec(text);
    if (!match)
      throw new SpecError(
        'Write a pattern as letters in [brackets] with a count, as in [a-z]{1,10}, or as "Yes" | "No".',
        place,
      );
    const [whole, bar, quoted, atom, sign, counts] = match;
    const end = part.lastIndex;
    const once = { least: constant(1), most: constant(1) };
    const pieces = alternatives.at(-1) as Piece[];
    if (bar) {
      alternatives.push([]);
    } else if (quoted !== undefined) {
      pieces.push(...[...quoted.replace(/\\(.)/g, "$1")].map((letter) => ({ letters: [letter], ...once })));
    } else if (counts === undefined) {
      const [least, most] = [
        constant(sign === "*" || sign === "?" ? 0 : 1),
        sign === "*" || sign === "+" ? undefined : once.most,
      ];
      pieces.push({ letters: lettersOf(atom, place), least, most });
    } else {
      // Blanks keep the columns right. The brace keeps {1,100} from being read as one number.
      const indent = " ".repeat(token.column + at + whole.length - counts.length - 2);
      const cursor = new Cursor(tokensOf(`${indent}{${counts.replace(/,\s*$/, "")}}`, token.line, true));
      cursor.next();
      const [least, most = least, ...extra] = parseList(cursor).map((term) => resolve(term, names));
      cursor.expect("}");
      if (extra.length > 0) throw new SpecError("Write a count as {N} or {1,N}.", place);
      pieces.push({ letters: lettersOf(atom, place), least, most: /,\s*$/.test(counts) ? undefined : most });
    }
    part.lastIndex = end;
  }
  if (alternatives.some(({ length }) => length === 0))
    throw new SpecError("A pattern is missing here, such as [a-z]{N}.", token);
  return { text: text.trim(), alternatives };
}

function lettersOf(atom: string, place: Place): string[] {
  if (atom === "." || atom.startsWith("[^"))
    throw new SpecError("List the letters that may occur, as in [a-z.#].", place);
  const inner = (atom.startsWith("[") ? atom.slice(1, -1) : atom).replace(/\\./g, (escaped) =>
    escaped === "\\d" ? "0-9" : escaped,
  );
  const letters = [...inner.matchAll(/\\?(.)(?:-\\?(.))?/gu)].flatMap(([, first, last = first]) => {
    const [from, to] = [first, last].map((letter) => letter.codePointAt(0) ?? 0);
    if (to < from || to - from > mostLetters) {
      throw new SpecError(
        `${first}-${last} is not a range of up to ${mostLetters} letters. Put a plain "-" last.`,
        place,
      );
    }
    return Array.from({ length: to - from + 1 }, (_, step) => String.fromCodePoint(from + step));
  });
  if (letters.length === 0)
    throw new SpecError("These brackets hold no letters. List those that may occur.", place);
  return unique(letters);
}
