// How zip, tar and 7z show what they hold.
import { ReadError } from "../../base/errors.ts";
import { byteSize, count, quote, spelledOut } from "../../base/quote.ts";
import { partNotFound } from "../../format/failures.ts";
import type { ConvertOptions } from "../../format/define.ts";
import type { Piece } from "../../format/pieces.ts";

export interface Listed {
  /** As `memberName` gives it. */
  name: string;
  kind: "file" | "folder" | "symbolic link" | "hard link" | "special file";
  size: number;
  /** What a link points to. */
  target?: string;
  encrypted?: boolean;
}

/** What would break a line of the listing, or turn it round. */
const DISRUPTIVE = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;

/** The name that an entry is both shown and asked for by. It is only text, so `..` means nothing in it. */
export function memberName(stored: string): string {
  return stored.replace(/^(\.\/)+|(?<!\/)\/+$/g, "").replace(DISRUPTIVE, spelledOut) || ".";
}

function line({ name, kind, size, target, encrypted }: Listed): string {
  if (kind === "folder") return `${name}/`;
  if (kind === "file") return `${name} (${byteSize(size)}${encrypted ? ", encrypted" : ""})`;
  return `${name} (${kind}${target === undefined ? "" : ` to ${quote(target)}`})`;
}

/** For an archive whose files are all known at the start. */
export function totals(files: readonly { size: number }[]): string {
  return `${count(files.length, "file")}, ${byteSize(files.reduce((sum, { size }) => sum + size, 0))} unpacked`;
}

/** A name as the start of the names below it, spelled as the core does to find a member. The top folder is "". */
function asFolder(name: string): string {
  return `${name}/`.normalize("NFC").replace(/^(\.?\/)+/, "");
}

/** One line for each entry, or for each inside the folder that `part` names. */
export async function* listing(
  title: string,
  batches: AsyncIterable<readonly Listed[]> | Iterable<readonly Listed[]>,
  { part, intent, note, pace }: ConvertOptions,
): AsyncGenerator<Piece> {
  const folder = asFolder(memberName(part ?? ""));
  const others: string[] = [];
  let found = false;
  if (intent === "find") note("Only the listing was searched. To search inside a file, pass its name as part.");
  if (!folder) yield { aside: `${title}. To read a file, pass its name as part.` };
  for await (const batch of batches) {
    const lines: string[] = [];
    for (const entry of batch) {
      if (!folder || asFolder(entry.name).startsWith(folder)) lines.push(line(entry));
      else if (!found && entry.kind !== "folder") others.push(entry.name);
    }
    if (lines.length) yield lines.join("\n");
    found ||= lines.length > 0;
    await pace();
  }
  if (folder && !found) throw partNotFound(part!, others);
}

const BATCH = 500;

export function* inBatches<T>(items: readonly T[]): Generator<T[]> {
  for (let start = 0; start < items.length; start += BATCH) yield items.slice(start, start + BATCH);
}

/** Refuses to open a link or a device. */
export function requireFile({ name, kind, target }: Listed): void {
  if (kind === "file") return;
  const message = target === undefined
    ? `${quote(name, 200)} is a ${kind}, which has no content to read.`
    : `${quote(name, 200)} is a ${kind} to ${quote(target, 200)}, and links in an archive are not followed. ` +
      "If the archive holds that file, pass its name as part.";
  throw new ReadError("not_regular_file", message);
}
