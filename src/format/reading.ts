// What a format's reader is given for one call, and what it gives back.
import type { ReadInput } from "../base/input.ts";
import type { ReadResult } from "../base/results.ts";
import type { Settings } from "../base/settings.ts";
import type * as v from "../base/schema.ts";
import type { Source } from "../files/source.ts";
import type { JobSession } from "../jobs/session.ts";
import type { Lines } from "../kernels/lines.ts";
import type { Budget } from "../paging/budget.ts";
import type { DecodingContext } from "../paging/decoding.ts";
import type { Gated } from "../pictures/types.ts";
import { unknownCursor } from "../state/failures.ts";
import type { Kept } from "../state/kept.ts";
import { type CursorRecord, type Place, valid } from "../state/records.ts";
import type { RepeatMark } from "../state/repeats.ts";
import type { Probe } from "./format.ts";

/** Where the last page ended, and how the file compares with what it was then. */
export interface Resume extends CursorRecord {
  /** The file is surely the same, byte for byte. */
  unchanged: boolean;
  /** Nothing shows that it differs. */
  alike: boolean;
}

/** Work that a reader leaves suspended for the next page. */
export interface Suspended {
  close(): void;
}

export interface Reading {
  settings: Settings;
  /** On a cursor hop, this has the `part`, `view` and `find` of the first call. */
  input: ReadInput;
  source: Source;
  /** The same file, as detection saw it. */
  probe: Probe;
  resume?: Resume;
  /** The URI to name if more remains; `undefined` when the store is down. */
  cursor?: string;
  /** What the result's notice starts with. A format's `note` adds to it. */
  notices: Set<string>;
  budget: Budget;
  lines: Lines;
  jobs: JobSession;
  kept: Kept;
  /** Holds work from the last page, if this process made it and the file is unchanged. The core closes it. */
  walk: { suspended?: Suspended };
  /**
   * Gates a picture that lies inside the file; `undefined` if it is damaged, too large or of no format that is read.
   * Absent if this tool has no format of pictures, or its model takes none.
   */
  gate?(bytes: Uint8Array): Promise<Gated | undefined>;
  onProgress?: (done: number, total: number) => void;
}

type Unstamped<Result> = Result extends unknown ? Omit<Result, "file"> : never;

export interface Outcome {
  /** The core adds `file` and `cursor`. */
  result: Unstamped<ReadResult>;
  /** Where the rest starts, if any remains. */
  next?: Place;
  /** For results that may become a stub. */
  repeat?: RepeatMark;
}

/** One notice from the reading's own and whichever of `more` apply. */
export function noticeOf({ notices }: Reading, ...more: (string | false | undefined)[]): string | undefined {
  let notice = notices.size ? [...notices].join(" ") : "";
  for (const sentence of more) if (sentence) notice += notice ? ` ${sentence}` : sentence;
  return notice || undefined;
}

/** The place that a hop resumes from, with the fields that its format stored. */
export function placeOf<Fields>({ place }: Resume, fields: v.Schema<Fields>): Place & Fields {
  const data = valid(fields, place);
  if (!data) throw unknownCursor();
  return { ...place, ...data };
}

export function decodingContext({ lines, kept, settings }: Reading): DecodingContext {
  return { lines, kept, preferred: settings.encoding };
}
