// Decides what a PDF request gets: the whole file, drawn pages, text, or a request for pages.
import { tooLarge } from "../../base/failures.ts";
import { MAX_PICTURES } from "../../base/limits.ts";
import type { OutlineEntry } from "../../base/results.ts";
import { utf8 } from "../../base/utf8.ts";
import type { Member } from "../../files/content.ts";
import type { OpenFile } from "../../files/file_system.ts";
import type { FileContext } from "../../format/format.ts";
import { noticeOf, type Outcome, type Reading } from "../../format/reading.ts";
import { fit } from "../../paging/budget.ts";
import type { Passage } from "../../paging/find/passage.ts";
import { between, LAST_PAGE, type PageRange, pagesOf, parseRanges } from "../../paging/ranges.ts";
import { drawnParts } from "./drawn_parts.ts";
import { runJob, unlocked } from "./extract.ts";
import { attachmentJob, inspectJob } from "./jobs.ts";
import { MAX_WHOLE_PDF_BYTES, MAX_WHOLE_PDF_PAGES } from "./limits.ts";
import { checkRanges } from "./parts.ts";
import { restAt } from "./place.ts";
import { textParts } from "./text_parts.ts";
import * as wording from "./wording.ts";

const areTooMany = (ranges: PageRange[], most: number): boolean => pagesOf(ranges, most + 1).length > most;

async function readPages(reading: Reading, ranges: PageRange[]): Promise<Outcome> {
  const { settings, input } = reading;
  if (!settings.model.images || input.view === "text") {
    if (input.region) reading.notices.add(wording.regionNotUsed());
    return textParts(reading, { text: ranges });
  }
  if (areTooMany(ranges, input.region ? 1 : MAX_PICTURES)) {
    const { pageCount } = await runJob(reading, inspectJob, { levels: 0 });
    checkRanges(reading, ranges, pageCount);
    ranges = between(ranges, 1, pageCount);
    if (areTooMany(ranges, MAX_PICTURES)) throw wording.tooManyPages(ranges[0][0]);
    if (input.region && areTooMany(ranges, 1)) throw wording.regionNeedsOnePage();
  }
  return drawnParts(reading, ranges);
}

async function isWithinTokens({ budget }: Reading, text: string): Promise<boolean> {
  const body = utf8(text);
  return await fit({ ...budget, maxBytes: Infinity }, body) === body.length;
}

export async function read(reading: Reading): Promise<Outcome> {
  const { source, settings: { model, extended }, input, resume, budget } = reading;
  if (resume) {
    const rest = await restAt(reading, resume);
    return rest.text.length ? textParts(reading, rest) : readPages(reading, rest.drawn!);
  }
  if (input.pages) return readPages(reading, parseRanges(input.pages));
  if (input.view === "text") return readPages(reading, [[1, LAST_PAGE]]);

  const { size } = source.file;
  const whole = model.pdf && size <= Math.min(MAX_WHOLE_PDF_BYTES, Math.floor(budget.maxMediaBytes / 4) * 3) &&
    !input.region;
  const { pageCount, bookmarks, sendable } = await runJob(reading, inspectJob, { levels: 2, whole });
  if (pageCount > MAX_WHOLE_PDF_PAGES) throw wording.pagesRequired(pageCount, bookmarks, extended);
  if (!sendable || !await isWithinTokens(reading, sendable.text)) return readPages(reading, [[1, pageCount]]);
  const { base64 } = sendable;
  return {
    result: { type: "pdf", filePath: source.name, base64, originalSize: size, pageCount, notice: noticeOf(reading) },
  };
}

export async function* passages(reading: Reading): AsyncGenerator<Passage> {
  yield* (await import("./passages.ts")).passagesOf(reading);
}

export async function outline(reading: Reading): Promise<OutlineEntry[]> {
  return (await import("./outline.ts")).outlineOf(reading);
}

export async function* members(file: OpenFile, context: FileContext): AsyncGenerator<Member> {
  const { name, run, limits } = context;
  const { maxPdfBytes, maxHeldBytes } = limits;
  if (file.size > maxPdfBytes) throw tooLarge(name, "a PDF", file.size, maxPdfBytes);
  const { attachments } = await unlocked(context, (password) => run(inspectJob, { levels: 0, password }, file));
  yield* attachments.map((name, index) => ({
    name,
    open: () => unlocked(context, (password) => run(attachmentJob, { index, maxHeldBytes, password }, file)),
  }));
}
