// Decides where a page of text starts.
import * as failures from "../../base/failures.ts";
import { isRanged } from "../../base/input.ts";
import { MIB } from "../../base/limits.ts";
import { withScratch } from "../../base/scratch.ts";
import type { Outcome, Reading } from "../../format/reading.ts";
import { MAX_TOKEN_BYTES } from "../../kernels/tokens.ts";
import * as notices from "../../paging/notices.ts";
import { readPage, type Start } from "./page.ts";
import { textPlaceOf, verify } from "./place.ts";
import { noLines } from "./result.ts";
import { type LineFinder, lineFinder } from "./seek.ts";

/** Up to these sizes, a file is scanned to its end just to report its line count. */
const COUNTED_BYTES = 64 * MIB;
const COUNTED_REMOTE_BYTES = MIB / 2;

function totalFor({ source: { file } }: Reading, finder: LineFinder, carried?: number): Start["total"] {
  const cheap = file.size <= (file.remote ? COUNTED_REMOTE_BYTES : COUNTED_BYTES);
  return async () => carried ?? finder.knownTotal() ?? (cheap ? (await finder.extent()).lines : null);
}

/** With `overflow: "error"` the token cap alone applies, and a large file needs a range. */
function withHardCaps(reading: Reading): Reading {
  const { source, input, resume, budget, settings: { limits } } = reading;
  if (!resume && !isRanged(input) && source.file.size > limits.maxFileBytes) {
    throw failures.needsRange(source.name, source.file.size, limits.maxFileBytes);
  }
  // A file of a batch keeps to its share.
  if (budget.maxBytes < limits.maxPageBytes) return reading;
  return { ...reading, budget: { ...budget, maxBytes: limits.maxTokens * MAX_TOKEN_BYTES } };
}

export async function readText(reading: Reading): Promise<Outcome> {
  if (reading.settings.overflow === "error") reading = withHardCaps(reading);
  const { input, resume, probe } = reading;
  const place = resume && textPlaceOf(resume);
  const charset = place ? place.charset : (await probe.charset())!;
  const finder = lineFinder(reading, charset);
  const readFrom = (start: Start): Promise<Outcome> => withScratch((allocate) => readPage(reading, start, allocate));

  if (place) {
    const total = totalFor(reading, finder, resume.unchanged ? place.totalLines : undefined);
    return readFrom({
      ...place,
      line: place.offset,
      total,
      verify: (before) => verify(reading, place, before, finder),
    });
  }
  const line = Math.max(1, input.offset ?? 1);
  const byte = await finder.find(line);
  if (byte === undefined) {
    const totalLines = (await finder.extent()).lines;
    const notice = totalLines ? notices.pastTheEnd("line", line, totalLines) : notices.emptyFile();
    return noLines(reading, notice, { startLine: line, totalLines, encoding: charset.name, bom: charset.bom > 0 });
  }
  if (!input.tail) return readFrom({ line, byte, charset, total: totalFor(reading, finder) });

  const [{ readTail }, extent] = await Promise.all([import("./tail.ts"), finder.extent()]);
  const count = Math.min(input.tail, input.limit ?? Infinity);
  return withScratch((allocate) => readTail(reading, { charset, count, extent }, allocate));
}
