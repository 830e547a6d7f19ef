import type { FileContext } from "../../format/format.ts";
import { pictureOutcome } from "../../format/picture.ts";
import type { Outcome, Reading } from "../../format/reading.ts";
import { recognisedReader, wantsRecognised } from "../../format/recognised.ts";
import type { Needle, Passage } from "../../paging/find/passage.ts";
import { fitOf } from "../../pictures/fit.ts";
import { describedImage } from "../../pictures/notices.ts";
import type { Fit, Gated } from "../../pictures/types.ts";
import { noLines } from "../text/result.ts";
import { gateJob, measureJob } from "./jobs.ts";
import { checkRequest } from "./request.ts";
import { rasterFormatOf } from "./signature.ts";

function recognised(reading: Reading): ReturnType<typeof recognisedReader> {
  const { source, jobs, input: { region } } = reading;
  const format = rasterFormatOf(source.head)!;
  return recognisedReader(
    reading,
    "image",
    async (fit) => (await jobs.run(gateJob, { format, fit, region }, source)).picture,
  );
}

export async function* passages(reading: Reading, needle: Needle): AsyncGenerator<Passage> {
  checkRequest(reading);
  yield* (await recognised(reading)).passages(reading, needle);
}

export async function read(reading: Reading): Promise<Outcome> {
  const { source, settings, budget, input: { region }, jobs } = reading;
  const { size } = source.file;
  checkRequest(reading);
  if (wantsRecognised(reading)) return (await recognised(reading)).read(reading);
  const format = rasterFormatOf(source.head)!;
  if (!settings.model.images) {
    return noLines(reading, describedImage(format, await jobs.run(measureJob, { format }, source), size));
  }
  return pictureOutcome(
    reading,
    await jobs.run(gateJob, { format, fit: fitOf(settings, budget.maxMediaBytes), region }, source),
  );
}

export function gate(bytes: Uint8Array, fit: Fit, { run }: FileContext): Promise<Gated> {
  return run(gateJob, { format: rasterFormatOf(bytes)!, fit }, bytes);
}
