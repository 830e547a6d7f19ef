// Runs the jobs for a reading: with the password if one is needed, and on several workers where that helps.
import { ReadError } from "../../base/errors.ts";
import { tooLarge } from "../../base/failures.ts";
import type { FileContext } from "../../format/format.ts";
import type { Reading } from "../../format/reading.ts";
import type { Job } from "../../jobs/job.ts";
import { type ExtractedPage, type Extraction, type Facts, pagesJob, type PagesWanted, type Unlocking } from "./jobs.ts";
import * as wording from "./wording.ts";

/** The password lives as long as the call: no cursor or cache holds it. */
const lockOf = ({ once }: FileContext): { password?: Promise<string | undefined> } => once("pdf lock", () => ({}));

export const isLocked = (reading: Reading): boolean => Boolean(lockOf(reading.probe).password);

/** Tries with no password first, and asks for one only if the file is locked. */
export async function unlocked<T>(context: FileContext, attempt: (password?: string) => Promise<T>): Promise<T> {
  const lock = lockOf(context);
  const password = await lock.password;
  try {
    return await attempt(password);
  } catch (error) {
    if (!(error instanceof ReadError && error.code === "pdf_password")) throw error;
    if (password) throw wording.wrongPassword();
    if (!await (lock.password ??= context.password())) throw error;
    return unlocked(context, attempt);
  }
}

/** Says, on the first call of a walk, what the file holds that its pages do not show. */
export function noted<Output extends Facts>({ resume, notices, settings }: Reading, facts: Output): Output {
  if (!resume && facts.attachments.length) notices.add(wording.hasAttachments(facts.attachments, settings.extended));
  if (!resume && facts.isXfa) notices.add(wording.isXfa());
  return facts;
}

export async function runJob<Args extends Unlocking, Output extends Facts>(
  reading: Reading,
  job: Job<Args, Output>,
  args: Args,
  progress?: () => void,
): Promise<Output> {
  const { jobs, probe, source, settings } = reading;
  const { maxPdfBytes } = settings.limits;
  if (source.file.size > maxPdfBytes) throw tooLarge(source.name, "a PDF", source.file.size, maxPdfBytes);
  return noted(reading, await unlocked(probe, (password) => jobs.run(job, { ...args, password }, source, progress)));
}

export async function extract(reading: Reading, wanted: PagesWanted, progress?: () => void): Promise<Extraction> {
  try {
    return await runJob(reading, pagesJob, wanted, progress);
  } catch (error) {
    if (!(error instanceof ReadError && error.code === "invalid_image")) throw error;
    return runJob(reading, pagesJob, { ...wanted, drawing: { ...wanted.drawing!, byPdfium: true } });
  }
}

/** Shares the pages, and `enough`, among `lanes` jobs. So pages may be missing from the middle of the result. */
export async function extractInLanes(
  reading: Reading,
  wanted: PagesWanted,
  lanes: number,
  progress?: () => void,
): Promise<Extraction> {
  lanes = Math.min(lanes, wanted.pages.length);
  const enough = (wanted.enough ?? Infinity) / lanes;
  // Every job must be over before the file is closed, so none is left behind when another fails.
  const outcomes = await Promise.allSettled(Array.from({ length: lanes }, (_, lane) => {
    const pages = wanted.pages.filter((_, index) => index % lanes === lane);
    return extract(reading, { ...wanted, pages, enough }, progress);
  }));
  const outputs = outcomes.map((outcome) => {
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  });
  return { ...outputs[0], pages: outputs.flatMap(({ pages }) => pages).sort(byNumber) };
}

const byNumber = (a: ExtractedPage, b: ExtractedPage): number => a.page - b.page;

export interface Filling extends Omit<PagesWanted, "enough"> {
  enough: number;
  lanes: number;
  /** Pages that are in hand already. */
  ready?: Extraction;
  /** A round takes this many characters more than it needs. */
  ahead?: number;
}

/** About how much memory their text takes. */
export const memoryOf = (pages: ExtractedPage[]): number =>
  pages.reduce((sum, { text, annotations = "" }) => sum + 2 * (text.length + annotations.length), 0);

const lengthOf = ({ image, text }: ExtractedPage): number => (image?.base64 ?? text).length;

/**
 * The first of the pages, up to the one that takes them past `enough`, whatever the number of lanes. The pages that a
 * round took beyond that point are `spare`.
 */
export async function extractEnough(
  reading: Reading,
  { lanes, ready, ahead = 0, ...wanted }: Filling,
  progress?: () => void,
): Promise<Extraction & { spare: ExtractedPage[] }> {
  const found = new Map(ready?.pages.map((page) => [page.page, page]));
  const pages: ExtractedPage[] = [];
  let [facts, room] = [ready, wanted.enough];
  for (const [index, number] of wanted.pages.entries()) {
    if (room < 0 || number > (facts?.pageCount ?? Infinity)) break;
    if (!found.has(number)) {
      const missing = wanted.pages.slice(index).filter((page) => !found.has(page));
      facts = await extractInLanes(
        reading,
        { ...wanted, pages: missing, enough: room + ahead },
        lanes,
        progress,
      );
      for (const page of facts.pages) found.set(page.page, page);
      if (!found.has(number)) break;
    }
    if (found.get(number)!.isDamaged) throw wording.invalidPdf(number);
    pages.push(found.get(number)!);
    room -= lengthOf(pages.at(-1)!);
  }
  return { ...facts!, pages, spare: [...found.values()].filter(({ page }) => page > (pages.at(-1)?.page ?? 0)) };
}
