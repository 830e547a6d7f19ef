// Runs a pattern over passages, and gives each matching line with its context.
import { ESCAPE } from "../fold.ts";
import { CONTEXT_LINES, type Passage } from "./passage.ts";
import type { Pattern } from "./pattern.ts";

export interface ShownLine {
  number: number;
  text: string;
}

export interface Hit extends ShownLine {
  passage: Passage;
  /** How many hits of the same passage come before it. */
  ordinal: number;
  before: ShownLine[];
  after: ShownLine[];
}

export interface Searching {
  pattern: Pattern;
  /** Escapes stay in the lines. */
  raw: boolean;
  /** It stops once this many hits have their context. */
  most: number;
  /** The first hits, which an earlier page showed. */
  skip: number;
  pace(): Promise<void> | undefined;
}

const MAX_MATCH_LENGTH = 400;
const MAX_CONTEXT_LENGTH = 200;
/** Stands at the cut end of a piece of a line, so that `^` and `$` do not match there. */
const CUT = "\ufffc";

/** At most `length` characters around `at`, with an ellipsis where any are left out. */
function clipped(line: string, at: number, length: number): string {
  const start = Math.max(0, Math.min(at - length / 4, line.length - length));
  const part = line.slice(start, start + length).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return `${start > 0 ? "…" : ""}${part}${start + length < line.length ? "…" : ""}`.replaceAll(CUT, "…");
}

const visible = (line: string, raw: boolean): string => raw || !line.includes("\x1b") ? line : line.replace(ESCAPE, "");

/** Of a line that was redrawn, the state that holds offset `at`. */
function stateAt(line: string, at: number): { text: string; at: number } {
  const start = at > 0 ? line.lastIndexOf("\r", at - 1) + 1 : 0;
  const end = line.indexOf("\r", at + 1);
  return {
    text: `${start ? "…" : ""}${line.slice(start, end < 0 ? undefined : end)}${end < 0 ? "" : "…"}`,
    at: at - start,
  };
}

function asContext(line: string, raw: boolean): string {
  const text = visible(line, raw);
  return clipped(raw ? text : stateAt(text, text.trimEnd().length - 1).text, 0, MAX_CONTEXT_LENGTH);
}

/** The line as it is shown, if it matches as the file has it or as a person sees it. */
function asMatch(line: string, { pattern, raw }: Searching): string | undefined {
  const seen = visible(line, raw);
  const text = pattern.matches(seen) ? seen : seen !== line && pattern.matches(line) ? line : undefined;
  if (text === undefined || (text.length <= MAX_MATCH_LENGTH && !text.includes("\r"))) {
    return text?.replaceAll(CUT, "…");
  }
  const located = { text, at: pattern.locate(text) };
  const state = raw ? located : stateAt(text, located.at);
  return clipped(state.text, state.at, MAX_MATCH_LENGTH);
}

/** The line with its marks, if it matches without them. */
function asMarkedMatch(line: string, markup: RegExp | undefined, { pattern }: Searching): string | undefined {
  const plain = markup && line.replace(markup, "");
  if (plain === undefined || plain === line || !pattern.matches(plain)) return undefined;
  return line.length <= MAX_MATCH_LENGTH ? line : clipped(plain, pattern.locate(plain), MAX_MATCH_LENGTH);
}

/** A passage's lines, which are split only if one of them is needed. */
class PassageLines {
  readonly text: string;
  readonly #numbers: Passage["numbers"];
  #lines?: string[];

  constructor({ text, numbers, cut }: Passage) {
    this.text = `${cut?.start ? CUT : ""}${text}${cut?.end ? CUT : ""}`;
    this.#numbers = numbers;
  }

  get all(): string[] {
    return this.#lines ??= this.text.split("\n");
  }

  numberOf(index: number): number {
    return typeof this.#numbers === "number" ? this.#numbers + index : this.#numbers[index];
  }

  context(start: number, end: number, raw: boolean): ShownLine[] {
    start = Math.max(0, start);
    return this.all.slice(start, end).map((line, at) => ({
      number: this.numberOf(start + at),
      text: asContext(line, raw),
    }));
  }
}

const isNear = (line: ShownLine, hit: ShownLine): boolean =>
  line.number !== hit.number && Math.abs(line.number - hit.number) <= CONTEXT_LINES;

export async function search(passages: AsyncIterable<Passage>, searching: Searching): Promise<Hit[]> {
  const { pattern, raw, most, pace } = searching;
  const hits: Hit[] = [];
  let { skip } = searching;
  /** The last lines of the passages before, under the same heading. */
  let recent: ShownLine[] = [];
  /** The last matching line under this heading, which the pieces of a long line may find again. */
  let matched = 0;
  let heading: string | undefined;

  for await (const passage of passages) {
    if (passage.heading !== heading) [recent, matched, heading] = [[], 0, passage.heading];
    const lines = new PassageLines(passage);
    const opening = lines.context(0, CONTEXT_LINES, raw);
    for (const hit of hits.slice(-CONTEXT_LINES).filter((hit) => hit.passage.heading === heading)) {
      hit.after.push(...opening.filter((line) => isNear(line, hit) && line.number > (hit.after.at(-1) ?? hit).number));
    }

    const plain = passage.markup ? lines.text.replace(passage.markup, "") : lines.text;
    const triesAll = plain !== lines.text && pattern.nextCandidate(plain, 0) >= 0;
    let [index, start, ordinal] = [0, 0, 0];
    for (
      let at;
      hits.length < most && start <= lines.text.length &&
      (at = triesAll ? start : pattern.nextCandidate(lines.text, start)) >= 0;
    ) {
      while (start + lines.all[index].length < at) start += lines.all[index++].length + 1;
      const number = lines.numberOf(index);
      const text = number > matched
        ? asMatch(lines.all[index], searching) ?? asMarkedMatch(lines.all[index], passage.markup, searching)
        : undefined;
      if (text !== undefined && skip-- <= 0) {
        const hit = { number, text };
        const before = [...recent, ...lines.context(index - CONTEXT_LINES, index, raw)].filter((line) =>
          isNear(line, hit)
        );
        const after = lines.context(index + 1, index + 1 + CONTEXT_LINES, raw).filter((line) => isNear(line, hit));
        hits.push({ ...hit, passage, ordinal, before, after });
      }
      if (text !== undefined) [matched, ordinal] = [number, ordinal + 1];
      start += lines.all[index++].length + 1;
      const pause = index % 64 === 0 && pace();
      if (pause) await pause;
    }
    // The last hit only shows that more remain, so it needs no context.
    if (hits.length >= most) break;
    const closing = lines.context(lines.all.length - CONTEXT_LINES, Infinity, raw);
    recent = [...recent.filter(({ number }) => number < closing[0].number), ...closing].slice(-CONTEXT_LINES);
    await pace();
  }
  return hits;
}
