// The stored formats. A released version of a record must open in every later release.
import * as z from "../base/zod.ts";

export const FORMAT_VERSION = 1;
const DAY_MS = 24 * 60 * 60 * 1000;
export const LIVE = { ttlMs: DAY_MS, spare: false };
export const SPARE = { ttlMs: DAY_MS, spare: true };

const natural = z.int().check(z.gte(0));
const spot = {
  /** The line, cell or page to continue with. */
  offset: z.int().check(z.gte(1)),
  /** `offset` alone cannot name the spot. */
  inside: z.boolean(),
  /** A hash of the content at the start and just before the spot. */
  anchor: z.string(),
};
const charset = z.object({ name: z.string(), bom: natural, always: z.boolean(), guessed: z.boolean() });
const place = z.discriminatedUnion("format", [
  z.object({ format: z.literal("text"), ...spot, byte: natural, charset, totalLines: z.optional(natural) }),
  z.object({ format: z.literal("notebook"), ...spot, part: natural, char: natural, charset }),
  z.object({ format: z.literal("pdf"), ...spot, pages: z.string(), char: natural }),
]);
const v = z.literal(FORMAT_VERSION);

export const cursorRecord = z.object({
  v,
  conversation: z.optional(z.string()),
  /** An absolute path or a blob's URI. */
  source: z.string(),
  identity: z.string(),
  version: z.string(),
  size: natural,
  place,
});

/** The ids of a conversation's used cursors, oldest first, run together: as a list they would slow every hop. */
export const historyRecord = z.object({ v, ids: z.string() });

/** A conversation's current epoch, or the epoch and digest of one range that it read. */
export const markRecord = z.object({ v, mark: z.string() });

export type Place = z.infer<typeof place>;
export type PlaceIn<Format> = Extract<Place, { format: Format }>;
export type CursorRecord = z.infer<typeof cursorRecord>;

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
