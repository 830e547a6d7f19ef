import { readRange, type Source } from "../files/source.ts";
import { type Charset, decoderFor } from "./charset.ts";
import { type DecodingContext, encodingOf } from "./decoding.ts";

/** A whole file as text, for formats that must be parsed; `lossy` if some bytes could not be decoded. */
export async function wholeText(
  source: Source,
  charset: Charset,
  context: DecodingContext,
): Promise<{ text: string; lossy: boolean }> {
  const bytes = await readRange(source, charset.bom, Infinity);
  const decoded = (await decoderFor((await encodingOf(bytes, charset, context)).name)).decode(bytes);
  return charset.cr ? { ...decoded, text: decoded.text.replaceAll("\r", "\n") } : decoded;
}
