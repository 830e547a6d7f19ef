// Starts a conversion, and winds it on to where the call begins.
import { quote } from "../../base/quote.ts";
import * as v from "../../base/schema.ts";
import { parseRanges } from "../../paging/ranges.ts";
import { changedSinceCursor } from "../../state/failures.ts";
import type { Place } from "../../state/records.ts";
import type { Converter, ConvertOptions } from "../define.ts";
import type { FormatTraits } from "../format.ts";
import { placeOf, type Reading } from "../reading.ts";
import { isLine, type Item, Items } from "./items.ts";

export interface Conversion {
  traits: FormatTraits;
  convert: NonNullable<Converter["convert"]>;
}

type Intent = ConvertOptions["intent"];

const FIELDS = v.object({
  part: v.optional(v.string()),
  line: v.natural,
  extra: v.natural,
  shown: v.natural,
  intent: v.picklist(["overview", "range", "find", "outline"]),
});

export function placeAt({ traits }: Conversion, { part, line, extra, shown = 0 }: Item, intent: Intent): Place {
  const inside = shown > 0 || extra > 0 || part !== undefined;
  return { format: traits.name, offset: extra ? line + 1 : line, inside, part, line, extra, shown, intent };
}

/** On a hop, the intent of the call that began the walk. */
export function intentOf({ resume }: Reading, fresh: Intent): Intent {
  return resume ? placeOf(resume, FIELDS).intent : fresh;
}

function pageFilter({ input: { pages } }: Reading, { takes }: FormatTraits): (item: Item) => boolean | "no more" {
  if (!pages || !takes?.includes("pages")) return () => true;
  const ranges = parseRanges(pages);
  return ({ section }) => {
    const page = section?.page ?? 0;
    return page > ranges.at(-1)![1] ? "no more" : ranges.some(([first, last]) => page >= first && page <= last);
  };
}

/** The walk owns the result, and closes it. */
export function convertFor(
  reading: Reading,
  conversion: Conversion,
  options: Pick<ConvertOptions, "intent" | "from" | "tail">,
): Items {
  const { probe, input, walk } = reading;
  const part = conversion.traits.takes?.includes("part") ? input.part : undefined;
  const pieces = conversion.convert(probe.file, { ...probe, signal: probe.signal, part, ...options });
  walk.suspended?.close();
  return walk.suspended = new Items(pieces, probe.pace, pageFilter(reading, conversion.traits));
}

async function fromCursor(reading: Reading, conversion: Conversion): Promise<Items> {
  const resume = reading.resume!;
  if (!resume.alike) throw changedSinceCursor(resume);
  const { part, line, extra, shown, intent } = placeOf(resume, FIELDS);
  if (intent !== "find" && reading.walk.suspended instanceof Items) return reading.walk.suspended;

  const items = convertFor(reading, conversion, {
    intent,
    from: part === undefined ? undefined : { part, row: Math.max(1, line) },
  });
  for (let item; (item = await items.next());) {
    if (item.part !== part || item.line < line || (item.line === line && item.extra < extra)) continue;
    const isCut = shown > 0 && isLine(item) && item.line === line;
    items.putBack([isCut ? { ...item, content: (item.content as string).slice(shown), shown } : item]);
    return items;
  }
  throw changedSinceCursor(resume);
}

/** The items from the call's cursor or offset on; or, if the offset is past the end, the number of the last line. */
export async function startItems(reading: Reading, conversion: Conversion, intent: Intent): Promise<Items | number> {
  if (reading.resume) return fromCursor(reading, conversion);
  const { offset = 1 } = reading.input;
  const items = convertFor(reading, conversion, { intent, from: offset > 1 ? { row: offset } : undefined });
  if (offset <= 1) return items;

  // An offset counts in the first part.
  let last: Item | undefined;
  for (let item; (item = await items.next()); last = item) {
    const isInNextPart = last?.part !== undefined && item.part !== last.part;
    if (isInNextPart && intent !== "find") {
      reading.notices.add(`offset counts in the first part, ${quote(last!.part!, 200)}; for another, pass part.`);
      break;
    }
    if (isInNextPart || isLine(item) && item.line >= offset) {
      items.putBack([item]);
      return items;
    }
  }
  return Math.max(last?.line ?? 0, last?.section?.rows ?? 0);
}
