// What `find` matches: a line that holds the text, or that matches it as an RE2 pattern. Both take linear time.
import { isUtf8 } from "../../base/utf8.ts";
import { literalOf, requiredTexts } from "./literals.ts";
import type { Needle } from "./passage.ts";

export interface Pattern extends Needle {
  /** Why the text is no pattern, if it is not. */
  flaw?: string;
  /** An offset at or after `from` in the next line of `text` that may match, or -1. */
  nextCandidate(text: string, from: number): number;
  matches(line: string): boolean;
  /** Where the first match in a matching line starts. */
  locate(line: string): number;
}

const SPECIAL = /[\\^$.*+?()[\]{}|]/g;
/** Each costs a pass over the bytes. */
const MAX_LITERALS = 8;
/** The engine is ten times slower at saying where a match is than whether there is one. */
const LOCATED_LENGTH = 4096;

const escaped = (text: string): string => text.replace(SPECIAL, "\\$&");

interface Compiled {
  test(line: string): boolean;
  matcher(line: string): { find(): boolean; start(): number };
}

async function compile(text: string, anyCase: boolean): Promise<Compiled | string | undefined> {
  if (escaped(text) === text) return undefined;
  const { RE2JS, RE2JSSyntaxException } = await import("re2js");
  try {
    return RE2JS.compile(text, anyCase ? RE2JS.CASE_INSENSITIVE : 0);
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    return error.getDescription();
  }
}

function locateBy(compiled: Compiled, line: string): number {
  for (let start = 0; start < line.length; start += LOCATED_LENGTH / 2) {
    const piece = line.slice(start, start + LOCATED_LENGTH);
    const matcher = compiled.test(piece) && compiled.matcher(piece);
    if (matcher && matcher.find()) return start + matcher.start();
  }
  return 0;
}

export async function patternOf(text: string): Promise<Pattern> {
  // The capital of a class such as \S or \p{Lu} is no letter to look for.
  const anyCase = !/\p{Lu}/u.test(text.replace(/\\[pP]\{\w+\}|\\[pP]\w|\\[SWDBAQE]/g, ""));
  const flags = anyCase ? "iu" : "u";
  const result = await compile(text, anyCase);
  const compiled = typeof result === "object" ? result : undefined;
  const asText = new RegExp(escaped(text), flags);

  const required = compiled ? requiredTexts(text) : [];
  if (!required.some((part) => text.includes(part))) required.push(text);
  const literals = required.map((part) => literalOf(part, anyCase));
  const canSkip = literals.length <= MAX_LITERALS && literals.every(Boolean);
  const isAscii = literals.every((literal) => literal?.bytes.every((byte) => byte < 0x80));
  // An escape may split what is looked for.
  const candidates = new RegExp([...required.map(escaped), "\x1b"].join("|"), `g${flags}`);

  return {
    flaw: typeof result === "string" ? result : undefined,
    mayBeIn: (bytes, lines) =>
      !canSkip || literals.some((literal) => lines.mayHold(bytes, literal!)) || !(isAscii || isUtf8(bytes)),
    nextCandidate(passage, from) {
      candidates.lastIndex = from;
      return candidates.exec(passage)?.index ?? -1;
    },
    matches: (line) => asText.test(line) || (compiled?.test(line) ?? false),
    locate: (line) => asText.exec(line)?.index ?? (compiled ? locateBy(compiled, line) : 0),
  };
}
