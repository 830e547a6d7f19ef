// The text that the `ocr` option finds in a picture or a scan.
import { orAbort } from "../base/abort.ts";
import { ReadError } from "../base/errors.ts";
import { MAX_PICTURE_BASE64 } from "../base/limits.ts";
import type { Picture } from "../base/results.ts";
import type { Settings } from "../base/settings.ts";
import { fitOf } from "../pictures/fit.ts";
import type { Fit } from "../pictures/types.ts";
import { documentReader } from "./document/reader.ts";
import type { Reader } from "./format.ts";
import type { Piece } from "./pieces.ts";
import type { Reading } from "./reading.ts";

/** No model sees the picture, so a model's caps do not apply to it. */
const MAX_EDGE = 3000;
const MAX_PATCHES = 8000;

/** Gives the picture to recognise. It is not called if the text is remembered. */
export type Draw = (fit: Fit) => Promise<Picture>;

export type TextReader = Required<Pick<Reader, "read" | "passages">>;

/** Whether a read of a picture should give its text in its place. */
export function wantsRecognised({ settings: { ocr, model }, input }: Reading): boolean {
  return Boolean(ocr) && (!model.images || input.view === "text");
}

function recognitionFit(settings: Settings): Fit {
  return { ...fitOf(settings), maxEdge: MAX_EDGE, maxTokens: MAX_PATCHES, maxBase64: MAX_PICTURE_BASE64 };
}

function ocrFailed(cause: unknown): ReadError {
  return new ReadError("io_error", "Text recognition failed. Tell the user, who set it up.", { cause });
}

/** Needs `settings.ocr`. `key` tells the picture from the file's others. */
export async function recognise({ settings, probe, source }: Reading, key: string, draw: Draw): Promise<string> {
  const remembered = probe.recall<string>(`recognised ${key}`);
  if (remembered !== undefined) return remembered;
  const picture = await draw(recognitionFit(settings));
  let text: string;
  try {
    text = (await orAbort(settings.ocr!(picture), source.signal)).replace(/\r\n?/g, "\n").trim();
  } catch (cause) {
    source.signal?.throwIfAborted();
    throw ocrFailed(cause);
  }
  probe.keep(`recognised ${key}`, text, text.length * 2);
  return text;
}

/** Reads and searches text that is already recognised, as a document of the format `name`. */
export function readerOfPieces(name: string, pieces: Piece[]): TextReader {
  const { read, passages } = documentReader(
    { name, detect: () => true },
    {
      async *convert() {
        yield* pieces;
      },
    },
  );
  return { read, passages: passages! };
}

/** Reads and searches a file that is one picture, of the format `name`, as the lines that are recognised in it. */
export async function recognisedReader(
  reading: Reading,
  name: string,
  draw: Draw,
): Promise<TextReader> {
  const { pages, region } = reading.input;
  const text = await recognise(reading, JSON.stringify([pages, region]), draw);
  reading.notices.add(
    text ? "This text was recognised in a picture (OCR), so it may have errors." : "No text was recognised (OCR).",
  );
  return readerOfPieces(name, text ? [text] : []);
}
