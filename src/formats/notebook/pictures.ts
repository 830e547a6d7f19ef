import { fromBase64 } from "@exodus/bytes/base64.js";
import type { Picture } from "../../base/results.ts";
import { utf8 } from "../../base/utf8.ts";
import type { Reading } from "../../format/reading.ts";
import { type EmbeddedPicture, textOf } from "./cells.ts";
import { damagedPicture, scaledPicture } from "./wording.ts";

function bytesOf({ data, svg }: EmbeddedPicture): Uint8Array | undefined {
  const text = textOf(data);
  // An SVG is stored as text in an output, and as base64 in an attachment.
  if (svg && text.includes("<")) return utf8(text);
  try {
    return fromBase64(text.replace(/\s+/g, ""), { padding: "both" });
  } catch {
    return undefined;
  }
}

/** The picture, through the gate, or a note in its place. No note is longer than the one for damage. */
export async function showPicture(
  reading: Reading,
  embedded: EmbeddedPicture,
): Promise<{ image?: Picture; note?: string }> {
  const bytes = bytesOf(embedded);
  const gated = bytes && await reading.gate!(bytes);
  if (!gated) return { note: damagedPicture() };
  const scale = gated.picture.width / gated.original.width;
  return { image: gated.picture, note: scale < 1 ? scaledPicture(scale) : undefined };
}
