import { readRange, type Source } from "../files/source.ts";
import { fromUtf8 } from "../base/utf8.ts";
import { type Charset, decoderFor } from "./charset.ts";

/** A whole file as text, for formats that must be parsed; `lossy` if some bytes could not be decoded. */
export async function wholeText(source: Source, charset: Charset): Promise<{ text: string; lossy: boolean }> {
  const bytes = await readRange(source, charset.bom, Infinity);
  const text = charset.name === "utf-8" ? fromUtf8(bytes) : undefined;
  return text === undefined ? (await decoderFor(charset.name)).decode(bytes) : { text, lossy: false };
}
