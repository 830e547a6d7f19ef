import type { FileContext } from "../../format/format.ts";
import { type Ending, type Place, skipZeros, type Step } from "./decoder.ts";
import { loadInflater } from "./inflater.ts";
import { GZIP_SIGNATURE } from "./constants.ts";
import type { ReadAhead } from "./read_ahead.ts";
import { hasSignature } from "./signature.ts";
import { unwrapper } from "./unwrapper.ts";

async function* decode(read: ReadAhead, from: Place, context: FileContext): AsyncGenerator<Step, Ending> {
  const inflater = await loadInflater(context.wasm);
  const state = (from.state ?? inflater.initial).slice();
  let { input } = from;
  while (true) {
    const { bytes, consumed, status } = inflater.step(state, await read(input));
    input += consumed;
    yield { bytes, place: status === "more" ? { input, state } : undefined };
    if (status === "bad") return "damaged";
    if (status === "more" && consumed + bytes.length === 0) return "cut";
    if (status === "more") continue;

    input = await skipZeros(read, input, context);
    const next = await read(input, GZIP_SIGNATURE.length);
    if (!hasSignature(next, GZIP_SIGNATURE)) return next.length ? "trailing" : "whole";
    state.set(inflater.initial);
  }
}

export const converter = unwrapper({ name: "gzip", extensions: { gz: "", tgz: ".tar", svgz: ".svg" }, decode });
