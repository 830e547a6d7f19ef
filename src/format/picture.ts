import { noticeOf, type Outcome, type Reading } from "./reading.ts";
import * as notices from "../pictures/notices.ts";
import type { Gated } from "../pictures/types.ts";

/** The result for a file that is one picture. */
export function pictureOutcome(reading: Reading, gated: Gated, ...remarks: (string | false | undefined)[]): Outcome {
  const { source, input, settings: { extended } } = reading;
  const { picture, original, crop, ground, animated } = gated;
  const { base64, mediaType, width, height } = picture;
  const shrunk = width < crop.width || height < crop.height;
  const notice = noticeOf(
    reading,
    input.region && notices.cropped(crop, original),
    shrunk && notices.scaled(crop, picture, extended),
    animated && notices.firstFrame(),
    ground !== undefined && notices.ground(ground),
    ...remarks,
  );
  const dimensions = { originalWidth: original.width, originalHeight: original.height, width, height };
  const originalSize = source.file.size;
  return { result: { type: "image", filePath: source.name, base64, mediaType, originalSize, dimensions, notice } };
}
