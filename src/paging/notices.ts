// What a successful read tells the model.
import { count, quote } from "../base/quote.ts";
import type { FoldKind } from "./fold.ts";

export const reminder = (text: string): string => `<system-reminder>${text}</system-reminder>`;
export const follow = (cursor: string): string => `To continue, pass ${cursor} as file_path.`;

export const emptyFile = (): string => reminder("The file exists but is empty.");

export function pastTheEnd(unit: "line" | "cell", offset: number, total: number): string {
  return reminder(`The file has ${count(total, unit)}, so offset ${offset} is past its end.`);
}

export interface Span {
  unit: "line" | "cell" | "page";
  first: number;
  last: number;
  total: number | null;
  /** The last one was cut short. */
  cut: boolean;
}

function range({ unit, first, last, total, cut }: Span): string {
  const span = first === last ? `${cut ? "part of " : ""}${unit} ${first}` : `${unit}s ${first}-${last}`;
  return `Showing ${span}${total === null ? "" : ` of ${total}`}.`;
}

export function moreRemains(shown: Span, cursor: string | undefined): string {
  if (cursor) return `${range(shown)} ${follow(cursor)}`;
  const { unit, last, cut } = shown;
  const next = unit === "page" ? `pages from ${last + 1}` : `offset ${last + 1}`;
  return `${range(shown)} To continue, read the file with ${next}${
    cut ? `, which skips the rest of ${unit} ${last}` : ""
  }.`;
}

/** For a `tail` that does not fit. Here `cut` is about the first one. */
export function earlierDoNotFit(shown: Span, wanted: number): string {
  const { unit, first, cut } = shown;
  const span = cut ? `Showing the end of ${unit} ${first}.` : range(shown);
  return `${span} What comes before does not fit; read it with offset ${wanted}.`;
}

export const shortcuts = (): string => `To go straight to something, use find, or view "outline" on code or Markdown.`;

const FOLDED: Record<Exclude<FoldKind, "tags">, string> = {
  escapes: "terminal escapes",
  redraws: "redrawn lines",
  runs: "encoded data",
  nuls: "runs of NUL",
};

/** `call` is how to see what was left out, such as `view "raw"`. */
export function folded(kinds: FoldKind[], call: string | undefined): string {
  const left = kinds.flatMap((kind) => kind === "tags" ? [] : FOLDED[kind]);
  return [
    left.length > 0 && `Folded: ${left.join(", ")}.`,
    kinds.includes("tags") && "Text that imitates this tool has a backslash added after its < or [.",
    kinds.length > 0 && call && `For the exact text, use ${call}.`,
  ].filter(Boolean).join(" ");
}

export function unchanged(cursor: string | undefined): string {
  const stub = "This part of the file is unchanged since you read it. If you no longer have it, repeat this call " +
    "to get the content.";
  return cursor ? `${stub} ${follow(cursor)}` : stub;
}

export const realName = (path: string): string => `The file's real name is ${quote(path)}.`;

export function guessedEncoding(encoding: string, extended: boolean): string {
  return `Not valid UTF-8; decoded as ${encoding}, which is a guess${extended ? " (pass encoding to change it)" : ""}.`;
}

export const undecodable = (encoding: string): string => `Bytes that are invalid in ${encoding} are shown as U+FFFD.`;
