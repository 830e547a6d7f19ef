// Tells whether a file is still the one that was read: for a cursor, and for a host that is about to edit it.
import type { ReadInput } from "../base/input.ts";
import type { FileStamp } from "../base/results.ts";
import type { Source } from "../files/source.ts";
import type { Resume } from "../format/reading.ts";
import type { Lines } from "../kernels/lines.ts";
import { changedSinceCursor } from "../state/failures.ts";
import type { CursorRecord } from "../state/records.ts";
import type { Target } from "./target.ts";

/** All of a cursor's record but its place and conversation. */
export function recordOf(
  { name, head, file: { identity, version, size, settled } }: Source,
  { part, view, find, pages }: ReadInput,
  { members, format }: Target,
  lines: Lines,
): Omit<CursorRecord, "v" | "place"> {
  const asked = (part ?? view ?? find ?? pages) === undefined ? undefined : { part, view, find, pages };
  const nested = members.length > 0 || undefined;
  // With a settled version, the hash would only show that a small file was touched and not changed. Lines of text go on
  // without knowing that.
  const start = settled && identity && (head.length < size || (format.showsRaw && !nested && !asked))
    ? undefined
    : lines.hash(head);
  return { source: name, identity, version, size, settled, head: start, nested, unit: format.unit, asked };
}

/** Throws if no format could go on: the file was replaced or truncated, or it is a container that changed at all. */
export function compare(record: CursorRecord, { file, head }: Source, lines: Lines): Resume {
  if (file.identity !== record.identity || file.size < record.size) throw changedSinceCursor(record);
  const sameVersion = file.size === record.size && file.version === record.version;
  if (sameVersion && record.settled) return { ...record, unchanged: true, alike: true };

  const sameStart = file.size === record.size && record.head === lines.hash(head);
  const whole = head.length === file.size;
  // Files that are held in memory have another version in each process.
  const unversioned = !file.identity && !file.remote;
  const alike = sameStart && (whole || sameVersion || unversioned);
  if (record.nested && !alike) throw changedSinceCursor(record);
  return { ...record, alike, unchanged: alike && (whole || Boolean(record.nested)) };
}

/** A timestamp of a moment ago may be that of the next edit too, so then the start of the content is in the version. */
export function stampOf({ realPath, head, file }: Source, lines: Lines, settled: boolean = file.settled): FileStamp {
  return {
    realPath,
    size: file.size,
    version: `${file.identity} ${file.version}${settled ? "" : ` ${lines.hash(head)}`}`,
  };
}

export function hasStamp(source: Source, { size, version }: FileStamp, lines: Lines): boolean {
  const { file, head } = source;
  // A server that gives no version leaves no way to tell, unless all of the file is at hand.
  if (file.remote && !file.version && head.length < file.size) return false;
  return file.size === size && [true, false].some((settled) => stampOf(source, lines, settled).version === version);
}
