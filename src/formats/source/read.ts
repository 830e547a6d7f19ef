import { ReadError } from "../../base/errors.ts";
import { byteSize, quote } from "../../base/quote.ts";
import type { OutlineEntry } from "../../base/results.ts";
import { utf8 } from "../../base/utf8.ts";
import { decodingContext, type Reading } from "../../format/reading.ts";
import { wholeText } from "../../paging/whole.ts";
import { outlineJob } from "./job.ts";

export { readText as read } from "../text/read.ts";

function tooLarge(path: string, size: number, limit: number): ReadError {
  const message = `${quote(path)} is ${byteSize(size)}, and an outline is made only up to maxOutlineBytes, ` +
    `${byteSize(limit)}. Use find to go straight to a name.`;
  return new ReadError("file_too_large", message);
}

export async function outline(reading: Reading): Promise<OutlineEntry[]> {
  const { source, probe, settings: { limits: { maxOutlineBytes } } } = reading;
  if (source.file.size > maxOutlineBytes) throw tooLarge(source.name, source.file.size, maxOutlineBytes);
  const { text } = await wholeText(source, (await probe.charset())!, decodingContext(reading));
  const { entries, flawedLine } = await probe.run(outlineJob, { extension: probe.extension }, utf8(text));
  if (flawedLine) probe.note(`The parser could not follow line ${flawedLine}, so if an entry is missing, use find.`);
  return entries;
}
