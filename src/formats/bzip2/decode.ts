import type { FileContext } from "../../format/format.ts";
import { type Ending, type Place, skipZeros, type Step } from "../gzip/decoder.ts";
import type { ReadAhead } from "../gzip/read_ahead.ts";
import { unwrapper } from "../gzip/unwrapper.ts";
import { blockJob } from "./job.ts";
import { HEADER_BYTES, MARKER_BYTES, markerAt, startsStream } from "./markers.ts";

/** A block of 900,000 bytes that do not compress, with room for its tables. */
const LONGEST_BLOCK = 1024 * 1024;
const EIGHTHS = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => bits / 8);

async function* decode(read: ReadAhead, from: Place, context: FileContext): AsyncGenerator<Step, Ending> {
  let input = from.input || HEADER_BYTES;
  while (true) {
    const [start, fraction] = [Math.floor(input), input % 1];
    const window = (await read(start, LONGEST_BLOCK)).subarray(0, LONGEST_BLOCK);
    if (window.length < fraction + MARKER_BYTES) return "cut";

    if (markerAt(window, fraction) === "end") {
      input = await skipZeros(read, Math.ceil(input + MARKER_BYTES), context);
      const next = await read(input, HEADER_BYTES + MARKER_BYTES);
      if (!startsStream(next)) return next.length ? "trailing" : "whole";
      input += HEADER_BYTES;
      await context.pace();
      continue;
    }

    const block = await context.run(blockJob, { bit: 8 * fraction }, window.slice());
    if (typeof block === "string") return block;
    // The library does not say at which bit of its last byte it stopped, but the next marker does.
    const end = EIGHTHS.map((eighths) => block.touched - eighths).find((position) => markerAt(window, position));
    yield { bytes: block.bytes, place: end ? { input: start + end } : undefined };
    if (!end) return window.length < block.touched + MARKER_BYTES ? "cut" : "damaged";
    input = start + end;
  }
}

export const converter = unwrapper({ name: "bzip2", extensions: { bz2: "", tbz: ".tar", tbz2: ".tar" }, decode });
