// What PDFium calls, through the callbacks kernel: to read the file, to find fonts, and to learn that it must stop.
import type { JobContext } from "../../../jobs/job.ts";
import { fontFor } from "./fonts.ts";

interface Caller {
  job: JobContext;
  fonts: readonly Uint8Array[];
  /** Where the last read of each length began. PDFium reads a stream in one piece. */
  positions: Map<number, number>;
  view(at: number, length: number): Uint8Array;
}

/** PDFium runs synchronously, so there is one caller at a time. */
let caller: Caller | undefined;

export function serving<T>(next: Caller, work: () => T): T {
  caller = next;
  try {
    return work();
  } finally {
    caller = undefined;
  }
}

/** It never asks for a pause; when the job must stop it throws, which unwinds PDFium. */
export function shouldPause(): number {
  caller?.job.checkpoint();
  return 0;
}

export function readBlock(_self: number, position: number, target: number, length: number): number {
  const { job, view, positions } = caller!;
  positions.set(length, position);
  job.checkpoint();
  const bytes = job.read(position, position + length);
  view(target, length).set(bytes);
  return Number(bytes.length === length);
}

/** A font's handle is its index plus 1. */
export function mapFont(_self: number, _weight: number, _italic: number, charset: number): number {
  return fontFor(caller!.fonts, charset) + 1;
}

export function fontData(_self: number, handle: number, table: number, target: number, length: number): number {
  const font = caller!.fonts[handle - 1];
  if (table) return 0;
  if (length >= font.length) caller!.view(target, length).set(font);
  return font.length;
}
