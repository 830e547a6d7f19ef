// Where image files keep their colour profiles.
import { inflateSync } from "node:zlib";
import { concat } from "../../base/bytes.ts";
import { profileOf } from "../../pictures/profiles.ts";
import { findChunk, hasLabel, jpegSegments, pngChunks, riffChunks, START_OF_SCAN } from "./containers.ts";
import type { RasterFormat } from "./signature.ts";

const JPEG_LABEL = "ICC_PROFILE\0";
const MAX_PROFILE_BYTES = 8 * 1024 * 1024;

/** It comes in pieces, each with its number and their count. */
function jpegProfile(bytes: Uint8Array): Uint8Array | undefined {
  const pieces: Uint8Array[] = [];
  for (const { marker, data } of jpegSegments(bytes)) {
    if (marker === START_OF_SCAN) break;
    if (marker === 0xe2 && hasLabel(data, JPEG_LABEL)) pieces.push(data.subarray(JPEG_LABEL.length));
  }
  return pieces.length ? concat(pieces.sort((a, b) => a[0] - b[0]).map((piece) => piece.subarray(2))) : undefined;
}

function pngProfile(bytes: Uint8Array): Uint8Array | undefined {
  const codePoints = findChunk(pngChunks(bytes), "cICP")?.data;
  if (codePoints) return profileOf(codePoints[0], codePoints[1]);
  const named = findChunk(pngChunks(bytes), "iCCP")?.data;
  if (!named) return undefined;
  const stream = named.subarray(named.indexOf(0) + 2);
  try {
    return inflateSync(stream, { maxOutputLength: MAX_PROFILE_BYTES });
  } catch {
    // The picture is still shown, with the notice for a profile that cannot be used.
    return new Uint8Array();
  }
}

export function profileIn(bytes: Uint8Array, format: RasterFormat): Uint8Array | undefined {
  if (format === "jpeg") return jpegProfile(bytes);
  if (format === "png") return pngProfile(bytes);
  if (format === "webp") return findChunk(riffChunks(bytes, 12), "ICCP")?.data;
}
