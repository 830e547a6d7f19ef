import { invalid, tooLarge } from "../../base/failures.ts";
import type { Reading } from "../../format/reading.ts";

/** Refuses an image file that is too large, and says which arguments need a text that only `ocr` could give. */
export function checkRequest({ source, settings: { limits, ocr }, input, notices }: Reading): void {
  const { size } = source.file;
  if (size > limits.maxImageBytes) throw tooLarge(source.name, "an image", size, limits.maxImageBytes);
  if (ocr) return;
  if (input.find) throw invalid("find does not apply: the file is an image, which has no text. Call again without it.");
  if (input.view === "text") notices.add("view was not used: an image has no text, and this tool has no OCR.");
}
