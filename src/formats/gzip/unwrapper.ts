// Turns a decoder into a format that is read as the file inside.
import { byteSize } from "../../base/quote.ts";
import type { StreamContent } from "../../files/content.ts";
import type { OpenFile } from "../../files/file_system.ts";
import type { Converter } from "../../format/define.ts";
import { invalidDocument } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";
import { refuseBomb } from "./bomb.ts";
import { checkpointBefore, isDue, keepSurvey, recallSurvey, stretchesFor, type Survey } from "./checkpoints.ts";
import type { Decoder } from "./decoder.ts";
import { readAhead } from "./read_ahead.ts";
import { streamOf } from "./stream_of.ts";

export interface Compression {
  name: string;
  /** What each of its extensions stands for: `tgz` for `.tar`, and `gz` for nothing. */
  extensions: Record<string, string>;
  decode: Decoder;
}

export function unwrapper(compression: Compression): Converter {
  const extensions = new Map(Object.entries(compression.extensions));
  return {
    unwrap(file, context) {
      const inner = extensions.get(context.extension);
      const name = inner === undefined ? context.name : context.name.slice(0, -context.extension.length - 1) + inner;
      return { name, open: () => contentOf(compression, file, context) };
    },
  };
}

function contentOf({ name, decode }: Compression, file: OpenFile, context: FileContext): StreamContent {
  const survey = recallSurvey(context);

  function reportEnd({ size, ending }: NonNullable<Survey["end"]>): void {
    if (ending === "whole") return;
    if (ending === "trailing") return context.note(`Other data follows the ${name} data, and is not shown.`);
    if (size === 0) throw invalidDocument(`its ${name} data does not decode`);
    context.note(
      ending === "cut"
        ? `The ${name} data is cut short after ${byteSize(size)}, so the end is missing.`
        : `The ${name} data is damaged: what is shown may be wrong, and anything after ${byteSize(size)} is missing.`,
    );
  }

  async function* chunksFrom(start: number): AsyncGenerator<Uint8Array> {
    const from = checkpointBefore(survey, start);
    const read = readAhead(file, { held: context.head });
    let { input, output } = from;
    const steps = decode((at, least) => read(input = at, least), from, context);
    let next;
    while (!(next = await steps.next()).done) {
      const { bytes, place } = next.value;
      output += bytes.length;
      refuseBomb(place?.input ?? input, output, context.limits);
      if (place && isDue(survey, { ...place, output }, file.size, stretchesFor(context))) {
        survey.checkpoints.push({ ...place, state: place.state?.slice(), output });
        keepSurvey(survey, context);
      }
      if (bytes.length) yield bytes;
      await context.pace();
    }
    survey.end = { size: output, ending: next.value };
    keepSurvey(survey, context);
    reportEnd(survey.end);
  }

  if (survey.end) reportEnd(survey.end);
  return {
    size: survey.end?.size,
    nearest: (position) => checkpointBefore(survey, position).output,
    stream: (start) => streamOf(chunksFrom(start)),
  };
}
