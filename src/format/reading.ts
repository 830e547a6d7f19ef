import type { Source } from "../files/source.ts";
import type { Lines } from "../kernels/lines.ts";
import type { MediaSession } from "../jobs/session.ts";
import type { CursorRecord, Place } from "../state/records.ts";
import type { Budget } from "../paging/budget.ts";
import type { ReadInput } from "../tool/input.ts";
import type { Settings } from "../tool/options.ts";
import type { ReadResult } from "../base/results.ts";

/** All that a format's reader gets for one call. */
export interface Reading {
  /** One object for each tool, so it is also the key of a reader's caches. */
  settings: Settings;
  input: ReadInput;
  source: Source;
  /** On a cursor hop, where the last page ended. */
  resume?: CursorRecord;
  /** The URI to name if more remains; `undefined` when the store is down. */
  cursor?: string;
  /** What the result's notice starts with. */
  notices: string[];
  budget: Budget;
  lines: Lines;
  media: MediaSession;
  onProgress?: (done: number, total: number) => void;
}

export interface Page {
  result: ReadResult;
  /** Where the rest starts, if any remains. */
  next?: Place;
  /** For results that may become a stub: which range this is, and a hash of its content. */
  repeat?: { range: string; digest: string };
}

export type Reader = (reading: Reading) => Promise<Page>;

/** Makes one value for each tool, on first use. */
export function perTool<T>(make: (settings: Settings) => T): (settings: Settings) => T {
  const made = new WeakMap<Settings, T>();
  return (settings) => made.get(settings) ?? made.set(settings, make(settings)).get(settings)!;
}

/** One notice from the reading's own and whichever of `more` apply. */
export function noticeOf({ notices }: Reading, ...more: (string | false | undefined)[]): string | undefined {
  return [...notices, ...more].filter(Boolean).join(" ") || undefined;
}
