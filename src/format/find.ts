// `find`, over the lines of any format.
import { invalid } from "../base/failures.ts";
import { count, plain, quote } from "../base/quote.ts";
import * as v from "../base/schema.ts";
import { disarmTags } from "../paging/disarm.ts";
import { patternOf } from "../paging/find/pattern.ts";
import { type Hit, search } from "../paging/find/search.ts";
import { follow } from "../paging/notices.ts";
import { numberedLine, placesOf } from "../paging/numbered.ts";
import { countFittingSome } from "../paging/rows.ts";
import type { Format, Reader } from "./format.ts";
import { noticeOf, type Outcome, placeOf, type Reading } from "./reading.ts";

const DEFAULT_MATCHES = 30;
/** A match takes at least this much of a page. */
const MIN_MATCH_BYTES = 3;
const FIELDS = v.object({ matched: v.natural });

/** The text that each hit adds to those before it. Context that runs into the next hit is left to that one. */
function piecesOf(hits: Hit[], places: number): string[] {
  let last = 0;
  return hits.map((hit, index) => {
    const { heading } = hit.passage;
    const [previous, next] = [hits[index - 1], hits[index + 1]];
    const isNewPlace = !previous || previous.passage.heading !== heading;
    if (isNewPlace) last = 0;
    const end = next && next.passage.heading === heading ? next.number : Infinity;
    const lines = [...hit.before, hit, ...hit.after].filter(({ number }) => number > last && number < end);
    const lead = isNewPlace ? heading : lines[0].number > last + 1 && "--";
    last = lines.at(-1)!.number;
    return [...lead ? [lead] : [], ...lines.map(({ number, text }) => numberedLine(number, disarmTags(text), places))]
      .join("\n").toWellFormed();
  });
}

function summary(shown: Hit[], flaw: string | undefined, { input, resume }: Reading): string {
  const literal = flaw ? ` It was taken as plain text, as it is no RE2 pattern (${plain(flaw, 60)}).` : "";
  if (!shown.length) return `No ${resume ? "other " : ""}line matches ${quote(input.find!, 80)}.${literal}`;
  const where = shown.length <= 5 && !shown[0].passage.heading
    ? ` (${shown.map(({ number }) => number).join(", ")})`
    : "";
  return `${count(shown.length, "matching line")}${where}.`;
}

export async function findIn(reading: Reading, reader: Reader, { name }: Format): Promise<Outcome> {
  const { input, source, settings, budget, resume, cursor } = reading;
  if (!reader.passages) {
    // Where the file cannot be read at all, that is the thing to say.
    if (!reader.gate) await reader.read(reading);
    throw invalid(
      `find does not apply: the file is read as ${plain(name, 40)}, which has no text. Call again without it.`,
    );
  }
  const pattern = await patternOf(input.find!);
  const limit = Math.min(input.limit ?? DEFAULT_MATCHES, Math.ceil(budget.maxBytes / MIN_MATCH_BYTES));
  const skip = resume ? placeOf(resume, FIELDS).matched : 0;
  const searching = { pattern, raw: input.view === "raw", most: limit + 1, skip, pace: source.pace };
  const hits = await search(reader.passages(reading, pattern), searching);

  function noticeAt(shown: number): string | undefined {
    const next = hits[shown];
    const from = next?.passage.within?.page
      ? `pages "${next.passage.within.page}-"`
      : `offset ${next?.passage.within?.cell ?? next?.number}`;
    const more = next && `More match. ${cursor ? follow(cursor) : `To continue, call again with ${from}.`}`;
    return noticeOf(reading, summary(hits.slice(0, shown), pattern.flaw, reading), more);
  }
  const pieces = piecesOf(hits, placesOf(settings)).slice(0, limit);
  const shown = await countFittingSome(budget, pieces, noticeAt);
  const matches = hits.slice(0, shown).map(({ number, passage }) => ({ line: number, ...passage.within }));
  const content = pieces.slice(0, shown).join("\n");
  const next = hits[shown];
  return {
    result: { type: "matches", filePath: source.name, content, matches, notice: noticeAt(shown) },
    next: next && { ...await next.passage.place(), matched: next.ordinal },
  };
}
