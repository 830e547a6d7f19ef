import { ReadError } from "../base/errors.ts";
import { bytesFile } from "../files/held.ts";
import type { Reading } from "../format/reading.ts";
import { fitOf } from "../pictures/fit.ts";
import type { Parts } from "./parts.ts";
import { WalkProbe } from "./probe.ts";
import { detect } from "./target.ts";
import type { Walk } from "./walk.ts";

/** Counts the pictures, so that none is taken for another. */
let gated = 0;

const NOT_SHOWN: string[] = ["invalid_image", "file_too_large", "unsupported_format"];

/** Sends a picture that lies inside a file to whichever format of pictures claims it. */
export function gateOf(parts: Parts, walk: Walk): Reading["gate"] {
  const { settings, formats } = parts;
  if (!settings.model.images || !formats.some(({ isPicture }) => isPicture)) return undefined;
  return async (bytes) => {
    const file = bytesFile(bytes, walk.call.source.file);
    const probe = new WalkProbe(parts, walk, { name: "", head: bytes, file, trail: `\n${gated++}` }, { file_path: "" });
    const format = await detect(formats.filter(({ isPicture }) => isPicture), probe);
    try {
      return await (await format?.load())?.gate?.(bytes, fitOf(settings), probe);
    } catch (error) {
      if (!(error instanceof ReadError && NOT_SHOWN.includes(error.code))) throw error;
    }
  };
}
