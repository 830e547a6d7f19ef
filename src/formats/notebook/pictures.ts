import { fromBase64 } from "@exodus/bytes/base64.js";
import type { Gated } from "../../jobs/job.ts";
import { fitOf } from "../../jobs/session.ts";
import { ReadError } from "../../base/errors.ts";
import type { Reading } from "../../format/reading.ts";
import type { Picture } from "../../base/results.ts";
import { utf8 } from "../../base/utf8.ts";
import * as notices from "../../paging/notices.ts";
import { rasterFormatOf } from "../signatures.ts";
import { type EmbeddedPicture, textOf } from "./cells.ts";

function bytesOf({ data, svg }: EmbeddedPicture): Uint8Array | undefined {
  const text = textOf(data);
  // An SVG is stored as text in an output, and as base64 in an attachment.
  if (svg && text.includes("<")) return utf8(text);
  try {
    return fromBase64(text.replace(/\s+/g, "").replace(/=+$/, ""), { padding: false });
  } catch {
    return undefined;
  }
}

function gate({ media, settings }: Reading, picture: EmbeddedPicture): Promise<Gated> | undefined {
  const bytes = bytesOf(picture);
  const fit = fitOf(settings);
  const format = bytes && rasterFormatOf(bytes);
  if (format) return media.run({ kind: "image", format, fit }, bytes);
  return bytes && picture.svg ? media.run({ kind: "svg", fit }, bytes) : undefined;
}

/** The picture, through the gate, or a note in its place. No note is longer than the one for damage. */
export async function showPicture(
  reading: Reading,
  embedded: EmbeddedPicture,
): Promise<{ image?: Picture; text: string }> {
  const gated = await gate(reading, embedded)?.catch((error) => {
    if (!(error instanceof ReadError && ["invalid_image", "file_too_large"].includes(error.code))) throw error;
  });
  if (!gated) return { text: notices.damagedPicture() };
  const scale = gated.picture.width / gated.original.width;
  return { image: gated.picture, text: scale < 1 ? notices.scaledPicture(scale) : "" };
}
