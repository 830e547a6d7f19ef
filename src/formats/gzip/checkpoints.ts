// What is remembered of a compressed file, so that a second read need not decode it from the start.
import { MIB } from "../../base/limits.ts";
import type { FileContext } from "../../format/format.ts";
import type { Ending, Place } from "./decoder.ts";

export interface Checkpoint extends Place {
  /** How many bytes are decoded before it. */
  output: number;
}

export interface Survey {
  /** In rising order, the first at the start. */
  checkpoints: Checkpoint[];
  /** Known once any read has got there. */
  end?: { size: number; ending: Ending };
}

const KEY = "compressed";
/** Decoding this much takes no longer than starting from a checkpoint. */
const LEAST_OUTPUT = 256 * 1024;

export function recallSurvey(context: FileContext): Survey {
  return context.recall<Survey>(KEY) ?? { checkpoints: [{ input: 0, output: 0 }] };
}

export function keepSurvey(survey: Survey, context: FileContext): void {
  context.keep(KEY, survey, survey.checkpoints.reduce((sum, { state }) => sum + 64 + (state?.length ?? 0), 0));
}

export function checkpointBefore({ checkpoints }: Survey, output: number): Checkpoint {
  return checkpoints.findLast((checkpoint) => checkpoint.output <= output)!;
}

/** A file has this many stretches between checkpoints whatever its size, which bounds the memory that they take. */
export function stretchesFor({ limits }: FileContext): number {
  return Math.min(64, limits.maxHeldBytes / (2 * MIB));
}

/** Whether a place is worth remembering. The last stretch is halved again and again, as logs are read from the end. */
export function isDue(
  { checkpoints }: Survey,
  { input, output }: Checkpoint,
  fileSize: number,
  stretches: number,
): boolean {
  const last = checkpoints.at(-1)!;
  const stretch = Math.min(fileSize / stretches, (fileSize - last.input) / 2);
  return output - last.output >= LEAST_OUTPUT && input - last.input >= stretch;
}
