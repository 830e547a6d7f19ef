import { noticeOf, type Outcome, type Reading } from "./reading.ts";
import { fitOf } from "../pictures/fit.ts";
import { firstTile } from "../pictures/geometry.ts";
import * as notices from "../pictures/notices.ts";
import type { Gated } from "../pictures/types.ts";

/** The result for a file that is one picture. */
export function pictureOutcome(reading: Reading, gated: Gated, ...remarks: (string | false | undefined)[]): Outcome {
  const { source, input, settings } = reading;
  const { picture, original, crop, ground, animated, enlarged, inner, approximate } = gated;
  const { base64, mediaType, width, height } = picture;
  const shown = inner ?? picture;
  const shrunk = shown.width < crop.width || shown.height < crop.height;
  const notice = noticeOf(
    reading,
    input.region && notices.cropped(crop, original),
    (shrunk || Boolean(enlarged)) && notices.scaled(crop, shown),
    shrunk && settings.extended && notices.zoomIn(firstTile(original, crop, fitOf(settings))),
    inner && notices.margin(inner),
    approximate && notices.approximate(),
    animated && notices.firstFrame(),
    ground !== undefined && notices.ground(ground),
    ...remarks,
  );
  const dimensions = { originalWidth: original.width, originalHeight: original.height, width, height };
  const originalSize = source.file.size;
  return { result: { type: "image", filePath: source.name, base64, mediaType, originalSize, dimensions, notice } };
}
