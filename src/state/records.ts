// The stored formats. A released version of a record must open in every later release.
import { type ReadInput, VIEWS } from "../base/input.ts";
import * as v from "../base/schema.ts";

export const FORMAT_VERSION = 2;
/** Version 2 adds fields to a cursor, and has a quicker digest of text. Release 0.1 skips it. */
const RELEASED_VERSIONS = [1, 2];
const DAY_MS = 24 * 60 * 60 * 1000;
export const LIVE = { ttlMs: DAY_MS, spare: false };
export const DROPPABLE = { ttlMs: DAY_MS, spare: true };

/** Where a walk goes on. Each format adds fields of its own, and checks them itself. */
export interface Place {
  format: string;
  /** The line, cell or page to continue with. */
  offset: number;
  /** `offset` alone cannot name the spot. */
  inside: boolean;
  [own: string]: unknown;
}

export interface CursorRecord {
  v: number;
  conversation?: string;
  /** An absolute path or a blob's URI. */
  source: string;
  identity: string;
  version: string;
  size: number;
  /** Whether `version` was sure to change with the next edit. */
  settled?: boolean;
  /** A hash of the file's first 64 KiB. */
  head?: string;
  /** The place is in a member of the file, or in what it wraps. */
  nested?: boolean;
  unit?: "line" | "cell" | "page";
  /** The arguments that hold for the whole walk. */
  asked?: Pick<ReadInput, "part" | "view" | "find" | "pages">;
  place: Place;
}

const version = v.picklist(RELEASED_VERSIONS);
const text = v.optional(v.string());
const flag = v.optional(v.boolean());

export const cursorRecord: v.Schema<CursorRecord> = v.object({
  v: version,
  conversation: text,
  source: v.string(),
  identity: v.string(),
  version: v.string(),
  size: v.natural,
  settled: flag,
  head: text,
  nested: flag,
  unit: v.optional(v.picklist(["line", "cell", "page"])),
  asked: v.optional(
    v.object({ part: text, view: v.optional(v.picklist(VIEWS)), find: text, pages: text }),
  ),
  place: v.looseObject({ format: v.string(), offset: v.integer(1), inside: v.boolean() }),
});

/** The ids of a conversation's used cursors, oldest first, run together: as a list they would slow every hop. */
export const historyRecord: v.Schema<{ ids: string }> = v.object({ v: version, ids: v.string() });

/** A conversation's current epoch, or the epoch and digest of one range that it read. */
export const markRecord: v.Schema<{ v: number; mark: string }> = v.object({ v: version, mark: v.string() });

/** Version 1 had no `unit`, and knew these formats besides text. */
const UNITS_OF_VERSION_1: Record<string, string> = { notebook: "cell", pdf: "page" };

/** What a cursor's offset counts. */
export function unitOf({ v: format, unit, place }: CursorRecord): string {
  return (format === 1 ? UNITS_OF_VERSION_1[place.format] : unit) ?? "line";
}

export function encodeRecord(fields: object): string {
  return JSON.stringify(Object.assign({ v: FORMAT_VERSION }, fields));
}

export function valid<T>(schema: v.Schema<T>, value: unknown): T | undefined {
  const { success, output } = v.safeParse(schema, value);
  return success ? output as T : undefined;
}

/** A record that is damaged, or from a later release, counts as absent. */
export function decodeRecord<T>(schema: v.Schema<T>, stored: string | undefined): T | undefined {
  try {
    return stored === undefined ? undefined : valid(schema, JSON.parse(stored));
  } catch {
    return undefined;
  }
}
