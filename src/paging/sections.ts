// Pages content that comes in headed sections: a notebook's cells and a PDF's text.
import { type Budget, fit } from "./budget.ts";
import { fromUtf8, utf8, utf8Boundary } from "../base/utf8.ts";
import * as failures from "../base/failures.ts";
import { sectionText } from "./layout/sections.ts";

export interface Section {
  heading: string;
  text: string;
  /** A page ends between groups, unless its first group alone overflows it. */
  group: number;
  /** Stands for a picture: it is never cut, and it splits the text into separate blocks. */
  picture?: unknown;
}

/** The sections before `section`, and the first `char` UTF-16 units of that one. */
export interface SectionCut {
  section: number;
  char: number;
}

/** Text that is split into blocks may take a few more tokens than the same text joined. */
const TOKENS_PER_SPLIT = 4;

/** Finding a cut lays the same sections out several times. */
const laidOut = new WeakMap<Section, string>();

function textOf(section: Section): string {
  if (!laidOut.has(section)) laidOut.set(section, sectionText(section));
  return laidOut.get(section)!;
}

export function sectionsBefore<T extends Section>(sections: T[], { section, char }: SectionCut): T[] {
  const whole = sections.slice(0, section);
  return char ? [...whole, { ...sections[section], text: sections[section].text.slice(0, char) }] : whole;
}

/** The best place to end at or before `length` units of the sections' joined text. */
function cutAt(sections: Section[], length: number): SectionCut {
  let section = 0;
  for (let size; (size = textOf(sections[section]).length) <= length; section++) length -= size + 1;
  const { heading, text, group, picture } = sections[section];
  const groupStart = sections.findIndex((other) => other.group === group);
  if (groupStart > 0) return { section: groupStart, char: 0 };

  // Escapes make the laid-out text longer than the text.
  const escapes = textOf(sections[section]).length - heading.length - 1 - text.length;
  const room = length - heading.length - 1;
  let char = Math.min(text.length - 1, escapes > 0 ? Math.floor(room * text.length / (text.length + escapes)) : room);
  if (/[\udc00-\udfff]/.test(text[char] ?? "")) char--;
  if (char > 0 && !picture) {
    const lineEnd = text.lastIndexOf("\n", char - 1) + 1;
    return { section, char: lineEnd > char / 2 ? lineEnd : char };
  }
  if (section === 0) throw failures.limitsTooSmall();
  return { section, char: 0 };
}

/** How many units of the sections' joined text fit beside the notice, unless all of them do. */
async function overflowAt(budget: Budget, sections: Section[], notice?: string): Promise<number | undefined> {
  const maxTokens = Math.max(0, budget.maxTokens - TOKENS_PER_SPLIT * sections.filter((s) => s.picture).length);
  const body = utf8(sections.map(textOf).join("\n").toWellFormed());
  const fits = await fit({ ...budget, maxTokens }, body, notice);
  return fits === body.length ? undefined : fromUtf8(body.subarray(0, utf8Boundary(body, fits)))!.length;
}

export async function fitsWhole(budget: Budget, sections: Section[], notice?: string): Promise<boolean> {
  return await overflowAt(budget, sections, notice) === undefined;
}

/** The most of `sections` that fits the budget beside the notice for ending there. */
export async function cutSections(
  budget: Budget,
  sections: Section[],
  noticeAt: (end: SectionCut) => string | undefined,
): Promise<SectionCut> {
  let end: SectionCut = { section: sections.length, char: 0 };
  while (true) {
    const shown = sectionsBefore(sections, end);
    const length = await overflowAt(budget, shown, noticeAt(end));
    if (length === undefined) return end;
    end = cutAt(shown, length);
  }
}
