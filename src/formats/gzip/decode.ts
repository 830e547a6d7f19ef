// A gzip file is one member or more, each a header, deflate data and a checksum.
import { crc32 } from "node:zlib";
import { viewOf } from "../../base/bytes.ts";
import type { FileContext } from "../../format/format.ts";
import { type Ending, type Place, skipZeros, type Step } from "./decoder.ts";
import { afterHeader } from "./header.ts";
import { LEAST_INPUT, loadInflater } from "./inflater.ts";
import type { ReadAhead } from "./read_ahead.ts";
import { GZIP_SIGNATURE, hasSignature } from "./signature.ts";
import { unwrapper } from "./unwrapper.ts";

/** The checksum, then the length. */
const TRAILER_BYTES = 8;

async function* decode(read: ReadAhead, from: Place, context: FileContext): AsyncGenerator<Step, Ending> {
  const inflater = await loadInflater(context.wasm);
  const state = from.state?.slice() ?? inflater.start("deflate");
  let input = from.state ? from.input : await afterHeader(read, 0, context);
  let { checksum = 0 } = from;
  while (true) {
    const { bytes, consumed, status } = inflater.step(state, await read(input, LEAST_INPUT));
    input += consumed;
    if (bytes.length) checksum = crc32(bytes, checksum);
    yield { bytes, place: status === "more" ? { input, state, checksum } : undefined };
    if (status === "bad") return "damaged";
    if (status === "more" && consumed + bytes.length === 0) return "cut";
    if (status === "more") continue;

    const trailer = await read(input, TRAILER_BYTES);
    if (trailer.length < TRAILER_BYTES) return "cut";
    if (viewOf(trailer).getUint32(0, true) !== checksum) return "damaged";
    input = await skipZeros(read, input + TRAILER_BYTES, context);
    const next = await read(input, GZIP_SIGNATURE.length);
    if (!hasSignature(next, GZIP_SIGNATURE)) return next.length ? "trailing" : "whole";
    input = await afterHeader(read, input, context);
    checksum = 0;
    state.fill(0);
  }
}

export const converter = unwrapper({ name: "gzip", extensions: { gz: "", tgz: ".tar", svgz: ".svg" }, decode });
