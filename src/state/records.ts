// The stored formats. A released version of a record must open in every later release.
import type { ReadInput } from "../base/input.ts";
import * as z from "../base/zod.ts";

export const FORMAT_VERSION = 2;
/** Version 2 only adds fields to a cursor. It has its own number so that release 0.1, which would miss them, skips it. */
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

export const natural: z.ZodMiniType<number> = z.int().check(z.gte(0));
const v = z.literal(RELEASED_VERSIONS);
const text = z.optional(z.string());
const flag = z.optional(z.boolean());

export const cursorRecord: z.ZodMiniType<CursorRecord> = z.object({
  v,
  conversation: text,
  source: z.string(),
  identity: z.string(),
  version: z.string(),
  size: natural,
  settled: flag,
  head: text,
  nested: flag,
  unit: z.optional(z.enum(["line", "cell", "page"])),
  asked: z.optional(
    z.object({ part: text, view: z.optional(z.enum(["text", "raw", "outline"])), find: text, pages: text }),
  ),
  place: z.looseObject({ format: z.string(), offset: z.int().check(z.gte(1)), inside: z.boolean() }),
});

/** The ids of a conversation's used cursors, oldest first, run together: as a list they would slow every hop. */
export const historyRecord: z.ZodMiniType<{ ids: string }> = z.object({ v, ids: z.string() });

/** A conversation's current epoch, or the epoch and digest of one range that it read. */
export const markRecord: z.ZodMiniType<{ mark: string }> = z.object({ v, mark: z.string() });

/** Version 1 had no `unit`, and knew these formats besides text. */
const UNITS_OF_VERSION_1: Record<string, string> = { notebook: "cell", pdf: "page" };

/** What a cursor's offset counts. */
export function unitOf({ v, unit, place }: CursorRecord): string {
  return (v === 1 ? UNITS_OF_VERSION_1[place.format] : unit) ?? "line";
}

export function encodeRecord(fields: object): string {
  return JSON.stringify({ v: FORMAT_VERSION, ...fields });
}

/** A record that is damaged, or from a later release, counts as absent. */
export function decodeRecord<T>(schema: z.ZodMiniType<T>, stored: string | undefined): T | undefined {
  try {
    return stored === undefined ? undefined : schema.parse(JSON.parse(stored));
  } catch {
    return undefined;
  }
}
