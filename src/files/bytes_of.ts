import { concat } from "../base/bytes.ts";
import type { OpenFile } from "./file_system.ts";

/** The bytes of an open file from `start` up to `end`, or as many of them as exist. */
export async function bytesOf(file: OpenFile, start = 0, end: number = file.size): Promise<Uint8Array> {
  end = Math.min(end, file.size);
  if (start >= end) return new Uint8Array();
  const chunks: Uint8Array[] = [];
  const reader = file.stream(start, end).getReader();
  for (let chunk; (chunk = (await reader.read()).value);) chunks.push(chunk);
  return concat(chunks);
}
