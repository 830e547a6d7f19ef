import type { Gated } from "../../jobs/job.ts";
import { fitOf } from "../../jobs/session.ts";
import { noticeOf, type Page, type Reading } from "../../format/reading.ts";
import { utf8 } from "../../base/utf8.ts";
import * as failures from "../../base/failures.ts";
import * as notices from "../../paging/notices.ts";
import type { RasterFormat } from "../signatures.ts";
import type { Charset } from "../../paging/charset.ts";
import { noLines, readText } from "../text/read.ts";
import { wholeText } from "../../paging/whole.ts";

/** Parsing an SVG takes about this many times its size. */
const SVG_EXPANSION = 32;

function imagePage(reading: Reading, { picture, original, crop, ground, animated }: Gated, drawn: boolean): Page {
  const { source, input, settings: { extended } } = reading;
  const { base64, mediaType, width, height } = picture;
  const shrunk = width < crop.width || height < crop.height;
  const notice = noticeOf(
    reading,
    input.region && notices.cropped(crop, original),
    shrunk && notices.scaled(crop, picture, extended),
    animated && notices.firstFrame(),
    ground !== undefined && notices.ground(ground),
    drawn && notices.drawnSvg(extended),
  );
  const dimensions = { originalWidth: original.width, originalHeight: original.height, width, height };
  const originalSize = source.file.size;
  return { result: { type: "image", filePath: source.name, base64, mediaType, originalSize, dimensions, notice } };
}

export async function readImage(reading: Reading, format: RasterFormat): Promise<Page> {
  const { source, settings, input: { region }, media } = reading;
  const { size } = source.file;
  const { maxImageBytes } = settings.limits;
  if (size > maxImageBytes) throw failures.tooLarge(source.name, "an image", size, maxImageBytes);
  if (settings.model.images) {
    return imagePage(reading, await media.run({ kind: "image", format, fit: fitOf(settings), region }, source), false);
  }
  return noLines(
    reading,
    notices.describedImage(format, await media.run({ kind: "measureImage", format }, source), size),
  );
}

export async function readSvg(reading: Reading, charset: Charset): Promise<Page> {
  const { source, settings, input: { region }, media } = reading;
  const limit = Math.min(settings.limits.maxImageBytes, settings.limits.maxDecodeBytes / SVG_EXPANSION);
  if (source.file.size > limit) throw failures.tooLarge(source.name, "drawing an SVG", source.file.size, limit);
  const { text } = await wholeText(source, charset);
  // Anything else under this name, such as a saved web page or a Git LFS pointer, is text.
  const root = /<([\w.-]+:)?(svg|html)(?=[\s>/])[^>]*/i.exec(text);
  if (root?.[2] !== "svg") return readText(reading, charset);
  // One that was copied out of a web page has no namespace.
  const svg = /\sxmlns\s*=/.test(root[0])
    ? text
    : text.replace(/<svg(?=[\s>/])/, '$& xmlns="http://www.w3.org/2000/svg"');
  return imagePage(reading, await media.run({ kind: "svg", fit: fitOf(settings), region }, utf8(svg)), true);
}
