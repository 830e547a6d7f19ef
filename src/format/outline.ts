// `view: "outline"`, over the entries of any format.
import { invalid } from "../base/failures.ts";
import { plain, quote } from "../base/quote.ts";
import type { OutlineEntry } from "../base/results.ts";
import * as v from "../base/schema.ts";
import { disarmTags } from "../paging/disarm.ts";
import { follow } from "../paging/notices.ts";
import { countFitting, countFittingSome } from "../paging/rows.ts";
import { changedSinceCursor } from "../state/failures.ts";
import type { Format, Reader } from "./format.ts";
import { noticeOf, type Outcome, placeOf, type Reading } from "./reading.ts";

const MAX_TITLE_LENGTH = 160;
const FIELDS = v.object({ entry: v.natural, from: v.natural, to: v.optional(v.natural) });

function rangeOf({ first, last, unit = "line", part }: OutlineEntry): string {
  const span = last > first ? `${first}-${last}` : `${first}`;
  if (part !== undefined) return `part ${quote(part, 200)}${last ? `, rows ${span}` : ""}`;
  return unit === "line" ? `L${span}` : `${unit}${last > first ? "s" : ""} ${span}`;
}

/** Every line ends in a range, and none starts with a bracket, so no title can pass for a heading or a notice. */
function lineOf(entry: OutlineEntry): string {
  const title = entry.title.replace(/[\s\p{Cc}]+/gu, " ").trim().replace(/^\\*\[/, "\\$&");
  const clipped = title.length > MAX_TITLE_LENGTH ? `${title.slice(0, MAX_TITLE_LENGTH)}…` : title;
  return `${" ".repeat(entry.depth)}${disarmTags(clipped).toWellFormed()} [${rangeOf(entry)}]`;
}

/** The entries down to the greatest depth at which they all fit; those of the top level if even they do not. */
async function deepestFitting(reading: Reading, entries: OutlineEntry[], notice: string): Promise<OutlineEntry[]> {
  const { budget } = reading;
  const depths = [...new Set(entries.map(({ depth }) => depth))].sort((a, b) => b - a);
  let kept = entries;
  for (const [index, deepest] of depths.entries()) {
    const shallower = entries.filter(({ depth }) => depth <= deepest);
    // An outline of one entry, such as a class that fills its file, says nothing.
    if (index > 0 && shallower.length <= 1) break;
    kept = shallower;
    const mayFit = kept.length * "a [L1]\n".length <= budget.maxBytes;
    if (mayFit && await countFitting(budget, kept.map(lineOf), () => noticeOf(reading, notice)) === kept.length) break;
  }
  return kept;
}

export async function outlineOf(reading: Reading, reader: Reader, { name }: Format): Promise<Outcome> {
  const { input, source, resume, budget, cursor } = reading;
  if (!reader.outline) {
    // Where the file cannot be read at all, that is the thing to say.
    if (!reader.gate && !reader.passages) await reader.read(reading);
    throw invalid(
      `This kind of file has no outline: it is read as ${plain(name, 40)}. Use find, or call again without view.`,
    );
  }
  if (resume && !resume.alike) throw changedSinceCursor(resume);
  const first = Math.max(1, input.offset ?? 1);
  const asked = { entry: 0, from: first, to: input.limit && first + input.limit - 1 };
  const { entry: start, from, to } = resume ? placeOf(resume, FIELDS) : asked;

  const entries = await reader.outline(reading);
  // Each part counts its own rows, so no range of them picks among the parts.
  const isOfParts = entries.some(({ part }) => part !== undefined);
  const all = entries.filter((entry) =>
    isOfParts || (entry.last >= from || !entry.last) && entry.first <= (to ?? Infinity)
  );
  const dropped = "Deeper entries are left out; pass offset and limit to outline one range.";
  const kept = await deepestFitting(reading, all, dropped);
  const rest = kept.slice(start, start + budget.maxBytes / "a [L1]\n".length);
  function noticeAt(shown: number): string | undefined {
    const next = kept[start + shown];
    const more = next && `Showing entries ${start + 1}-${start + shown} of ${kept.length}. ` +
        (cursor ? follow(cursor) : `To continue, call again with offset ${next.first}.`);
    return noticeOf(
      reading,
      !all.length && "There is nothing to outline. Use find, or read the file.",
      isOfParts && (from > 1 || to !== undefined) && "offset and limit do not apply to an outline of parts.",
      kept.length < all.length && dropped,
      more,
    );
  }

  const lines = rest.map(lineOf);
  const shown = await countFittingSome(budget, lines, noticeAt);
  const next = kept[start + shown];
  const content = lines.slice(0, shown).join("\n");
  return {
    result: { type: "outline", filePath: source.name, content, entries: rest.slice(0, shown), notice: noticeAt(shown) },
    next: next && { format: name, offset: Math.max(1, next.first), inside: true, entry: start + shown, from, to },
  };
}
