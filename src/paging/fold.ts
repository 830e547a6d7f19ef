// Leaves out what a person would not read. Line ends are never touched, so line numbers do not move.
// deno-lint-ignore-file no-control-regex
import { OUR_TAG } from "./disarm.ts";

export type FoldKind = "escapes" | "redraws" | "runs" | "nuls" | "tags";

const MAX_RUN = 2000;
/** How much of a run stays at each end. */
const RUN_EDGE = 24;
const MIN_NULS = 8;
/** Anything that is folded, or that starts to be, shows itself within this many ASCII characters. */
export const MAX_UNDECIDED = MAX_RUN + 100;

const MARKER = "folded, not in the file";
const RUN = "[A-Za-z0-9+/_-]";
/** Control sequences, strings such as a window's title, and the short forms. */
export const ESCAPE: RegExp =
  /\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|[\]PX^_][^\x07\x1b\r\n]{0,2000}(?:\x07|\x1b\\)|[()*+#][0-9A-Z]|[6-9=>cDEHM])/g;
/** A file's own look-alike of a marker is disarmed as our tags are. */
const LIKE_OURS = `${OUR_TAG.source}|\\[(?=\\\\{0,64}${MARKER})`;
const FOLDABLE = new RegExp(
  `(${ESCAPE.source})|(\\r(?!\\n))|(\\0{${MIN_NULS}}\\0*)|(?<!${RUN})(${RUN}{${MAX_RUN + 1}}${RUN}*)|${LIKE_OURS}`,
  "gi",
);
const PATTERNS = { all: FOLDABLE, tags: new RegExp(OUR_TAG), nothing: /^(?!)/g };
const REST_OF_RUN = new RegExp(`^${RUN}*`);

export const marker = (what: string): string => `[${MARKER}: ${what}]`;

/** A heuristic that tells encoded data from a long word, a number or a DNA sequence. */
function isEncoded(run: string, before: string): boolean {
  const start = run.slice(0, MAX_RUN);
  return before.endsWith("base64,") || (/[a-z]/.test(start) && /[A-Z]/.test(start)) ||
    (/^[\da-f]+$/i.test(start) && /\d/.test(start) && /\D/.test(start));
}

/** Folds text that arrives in pieces. The result does not depend on where they end. */
export class Folder {
  /** The folded lines that have ended. */
  #lines = "";
  /** The folded start of the line that has not. */
  #line = "";
  /** How many characters `keepLast` has let go from the front. */
  #dropped = 0;
  /** The states of this line that were drawn over. */
  #redraws = 0;
  /** The line has text of its own since it was last redrawn. */
  #drawn = false;
  /** A CR has come, so any more text on this line replaces it. */
  #returned = false;
  /** A run that reached the end of the last piece. `last` is its final characters. */
  #open?: { kind: "runs" | "nuls"; length: number; last: string };
  readonly #pattern: RegExp;
  /** For each kind that was met, where in the folded text it was first and last. */
  readonly #met = new Map<FoldKind, [first: number, last: number]>();

  /** With `tags`, those are disarmed and nothing is left out. */
  constructor(what: keyof typeof PATTERNS = "all") {
    this.#pattern = PATTERNS[what];
  }

  get length(): number {
    return this.#lines.length + this.#line.length;
  }

  get text(): string {
    return this.#lines + this.#line;
  }

  /** Whether a new folder that started with the next piece would add the same text. */
  get isBetweenFolds(): boolean {
    return !this.#open && !this.#returned;
  }

  get isInNuls(): boolean {
    return this.#open?.kind === "nuls";
  }

  /** The kinds that were folded between two offsets of `text`. */
  kindsBetween(start: number, end: number): FoldKind[] {
    const met = [...this.#met].filter(([, [first, last]]) =>
      first - this.#dropped <= end && last - this.#dropped >= start
    );
    return met.map(([kind]) => kind);
  }

  #meet(kind: FoldKind): void {
    const at = this.#dropped + this.length;
    this.#met.set(kind, [Math.min(at, this.#met.get(kind)?.[0] ?? at), at]);
  }

  #add(text: string): void {
    if (!text) return;
    if (this.#returned && this.#drawn && !/^\r?\n/.test(text)) {
      this.#line = "";
      this.#meet("redraws");
      this.#line = marker(`${++this.#redraws} earlier ${this.#redraws === 1 ? "state" : "states"} of this line`);
    }
    this.#returned = false;
    const ended = text.lastIndexOf("\n") + 1;
    this.#drawn = ended < text.length;
    if (!ended) return void (this.#line += text);
    this.#lines += this.#line + text.slice(0, ended);
    this.#line = text.slice(ended);
    this.#redraws = 0;
  }

  #extend(text: string): void {
    const open = this.#open!;
    open.length += text.length;
    open.last = (open.last + text.slice(-RUN_EDGE)).slice(-RUN_EDGE);
  }

  #close(): void {
    if (!this.#open) return;
    const { kind, length, last } = this.#open;
    this.#open = undefined;
    this.#add(
      kind === "nuls" ? marker(`${length} NULs`) : marker(`${length - 2 * RUN_EDGE} encoded characters`) + last,
    );
    this.#meet(kind);
  }

  #fold([found, escape, returned, nuls, run]: RegExpExecArray): void {
    if (escape || returned) {
      this.#returned ||= Boolean(returned);
      if (escape) this.#meet("escapes");
    } else if (nuls || (run && isEncoded(run, this.#line.slice(-8)))) {
      if (run) this.#add(run.slice(0, RUN_EDGE));
      this.#open = { kind: run ? "runs" : "nuls", length: 0, last: "" };
      this.#extend(found);
    } else {
      this.#add(run ?? `${found}\\`);
      if (!run) this.#meet("tags");
    }
  }

  /** Counts NULs that follow those that the last piece ended in, without their being decoded. */
  addNuls(count: number): void {
    this.#open!.length += count;
  }

  /**
   * Returns how many characters at the end, all ASCII, it could not decide on. They must start the next piece.
   * A caller that has surveyed the piece can spare it the search with `mayFold`.
   */
  push(piece: string, isLast: boolean, mayFold = true): number {
    let at = 0;
    if (this.#open) {
      at = (this.isInNuls ? /^\0*/ : REST_OF_RUN).exec(piece)![0].length;
      this.#extend(piece.slice(0, at));
    }
    let decided = piece.length;
    while (!isLast && decided > piece.length - MAX_UNDECIDED && /[\0-\t\v-\x7f]/.test(piece[decided - 1] ?? "")) {
      decided--;
    }

    const pattern = mayFold ? this.#pattern : PATTERNS.nothing;
    for (let match; (pattern.lastIndex = at, match = pattern.exec(piece)) && match.index < decided;) {
      this.#close();
      this.#add(piece.slice(at, match.index));
      this.#fold(match);
      at = match.index + match[0].length;
      // An escape ends in a letter, which must not be taken for the start of a run that follows it.
      if (match[1]) [piece, decided, at] = [piece.slice(at), decided - at, 0];
    }
    if (at < piece.length || isLast) this.#close();
    this.#add(piece.slice(at, Math.max(at, decided)));
    return piece.length - Math.max(at, decided);
  }

  /** Lets go of all but about the last `length` characters. */
  keepLast(length: number): void {
    const excess = this.length - length;
    if (excess <= 0) return;
    this.#line = this.#line.slice(Math.max(0, excess - this.#lines.length));
    this.#lines = this.#lines.slice(excess);
    this.#dropped += excess;
  }
}

/** Folds text that is all at hand. */
export function foldText(text: string, mayFold = true): { text: string; kinds: FoldKind[] } {
  const folder = new Folder();
  folder.push(text, true, mayFold);
  return { text: folder.text, kinds: folder.kindsBetween(0, Infinity) };
}
