// What a document is mapped to before it becomes pieces. Mapping is synchronous; what needs I/O is deferred.
import { plain } from "../../base/quote.ts";
import type { PicturePiece, Piece } from "../../format/pieces.ts";

/** Blocks that come from elsewhere in the file, such as a chart or a footnote. */
export type Deferred = () => Promise<Block[]>;

/** A string is exactly one line. */
export type Block = string | PicturePiece | Deferred;

const LINES_A_PIECE = 256;

/** The blocks in order, with deferred ones loaded as they are reached and neighbouring lines joined. */
export async function* piecesOf(blocks: Block[]): AsyncGenerator<Piece> {
  let lines: string[] = [];
  // A stack, as notes may lie inside each other to any depth.
  const pending = blocks.toReversed();
  for (let block; (block = pending.pop()) !== undefined;) {
    if (typeof block === "string") {
      if (lines.push(block) === LINES_A_PIECE) yield lines.splice(0).join("\n");
      continue;
    }
    if (lines.length > 0) yield lines.join("\n");
    lines = [];
    if (typeof block === "function") append(pending, (await block()).toReversed());
    else yield block;
  }
  if (lines.length > 0) yield lines.join("\n");
}

/** Unlike `push(...more)`, it takes any number. */
export function append<T>(list: T[], more: readonly T[]): void {
  for (const each of more) list.push(each);
}

export function indented(blocks: Block[], indent: string): Block[] {
  return blocks.map((block) => typeof block === "string" ? indent + block : block);
}

/** Puts `label` before the first line and indents the rest, so that it is plain where the blocks end. */
export function labelled(label: string, blocks: Block[]): Block[] {
  if (blocks.length === 0) return blocks;
  const [first] = blocks;
  if (typeof first !== "string" || /^(\||- |#)/.test(first)) return [label, ...indented(blocks, "  ")];
  return [`${label} ${first.trimStart()}`, ...indented(blocks.slice(1), "  ")];
}

/** A name or a description from the file, fit to stand inside one of our labels. */
export function phrase(text: string, maxLength = 200): string {
  const spaced = text.slice(0, 2 * maxLength).replace(/\s+/g, " ").trim();
  return plain(spaced.replaceAll('"', "'"), maxLength);
}

export interface Remark {
  author?: string;
  /** An ISO date, of which only the day is shown. */
  date?: string;
  /** The text that it is attached to. */
  subject?: string;
  reply?: boolean;
  resolved?: boolean;
}

export function commentLabel({ author, date, subject, reply, resolved }: Remark): string {
  const facts = [
    `${reply ? "reply" : "comment"}${author ? ` by ${phrase(author, 80)}` : ""}`,
    date?.match(/^\d{4}-\d\d-\d\d/)?.[0],
    resolved && "resolved",
    !reply && subject?.trim() && `on "${phrase(subject, 60)}"`,
  ];
  return `[${facts.filter(Boolean).join(", ")}]`;
}

/** The words that hold a picture's place in a line. */
export function pictureLabel(alt: string | undefined, what = "picture"): string {
  return alt?.trim() ? `[${what}: ${phrase(alt, 2000)}]` : `[${what}]`;
}

export function chartLabel(kinds: string[], title: string, axes: string[]): string {
  const what = `${phrase(kinds.join(" and "))} chart`.trim();
  return `[${what}${title && `: ${title}`}${axes.length > 0 ? `; axes: ${axes.join(", ")}` : ""}]`;
}
