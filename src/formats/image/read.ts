import * as failures from "../../base/failures.ts";
import type { FileContext } from "../../format/format.ts";
import { pictureOutcome } from "../../format/picture.ts";
import type { Outcome, Reading } from "../../format/reading.ts";
import { fitOf } from "../../pictures/fit.ts";
import { describedImage } from "../../pictures/notices.ts";
import type { Fit, Gated } from "../../pictures/types.ts";
import { noLines } from "../text/result.ts";
import { gateJob, measureJob } from "./jobs.ts";
import { rasterFormatOf } from "./signature.ts";

export async function read(reading: Reading): Promise<Outcome> {
  const { source, settings, budget, input: { region }, jobs } = reading;
  const { size } = source.file;
  const { maxImageBytes } = settings.limits;
  if (size > maxImageBytes) throw failures.tooLarge(source.name, "an image", size, maxImageBytes);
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
