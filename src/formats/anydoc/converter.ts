import type { OpenFile } from "../../files/file_system.ts";
import type { Converter, ConvertOptions } from "../../format/define.ts";
import { overLimit } from "../../format/failures.ts";
import type { Piece } from "../../format/pieces.ts";
import type { Converted, ConvertJob } from "./job.ts";

export function wholeConverter(job: ConvertJob): Converter {
  return { convert: (file, options) => convertWhole(job, file, options) };
}

/** The library converts a file whole, so the result is kept for the calls that follow. `prepare` gives it a copy. */
export async function* convertWhole(
  job: ConvertJob,
  file: OpenFile,
  options: ConvertOptions,
  prepare?: () => Promise<Uint8Array>,
): AsyncGenerator<Piece> {
  const { maxHeldBytes } = options.limits;
  if (file.size > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
  let converted = options.recall<Converted>("converted");
  if (!converted) {
    converted = await options.run(job, null, await prepare?.() ?? file);
    options.keep("converted", converted, converted.bytes);
  }
  for (const sentence of converted.notes) options.note(sentence);
  for (const piece of converted.pieces) {
    yield piece;
    await options.pace();
  }
}
