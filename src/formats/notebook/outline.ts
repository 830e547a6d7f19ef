// The outline of a notebook: the headings of its Markdown, and under them a line for each other cell.
import type { OutlineEntry } from "../../base/results.ts";
import type { Reading } from "../../format/reading.ts";
import type { Cell } from "./cells.ts";
import type { Notebook } from "./load.ts";

const MAX_TITLE_LENGTH = 70;
const FENCE_OR_HEADING = /^ {0,3}(?:(```|~~~)|(#{1,6})[ \t]+(\S.*))/gm;
const DEFINITION = /^(?:async )?(?:def|class|function|struct) +(\w+)/gm;

function headingsIn(markdown: string): { level: number; title: string }[] {
  const headings = [];
  let openFence: string | undefined;
  for (const [, fence, hashes, title] of markdown.matchAll(FENCE_OR_HEADING)) {
    if (fence === openFence) openFence = undefined;
    else openFence ??= fence;
    if (hashes && !openFence) headings.push({ level: hashes.length, title: `${hashes} ${title}` });
  }
  return headings;
}

/** Its first line, what else it defines, and what among its outputs is worth a look. */
function titleOf({ head, parts }: Cell): string {
  if (head.flaw) return "(a damaged cell)";
  const source = parts[0].text;
  const line = /\S.*/.exec(source)?.[0] ?? "(empty)";
  const opening = line.length > MAX_TITLE_LENGTH ? `${line.slice(0, MAX_TITLE_LENGTH).toWellFormed()}…` : line;
  const definitions = head.cellType === "code" ? [...source.matchAll(DEFINITION)] : [];
  const names = definitions.filter(([definition]) => !line.startsWith(definition)).map(([, name]) => name);
  const facts = [
    parts.some(({ kind, label }) => kind === "output" && label === "error") && "error",
    parts.some(({ picture }) => picture) && "picture",
    names.length > 0 && `defines ${names.join(", ")}`,
  ].filter(Boolean);
  return `${head.cellType}: ${opening}${facts.length ? ` (${facts.join("; ")})` : ""}`;
}

export async function entriesOf({ source }: Reading, notebook: Notebook): Promise<OutlineEntry[]> {
  const entries: OutlineEntry[] = [];
  const open: { level: number; entry: OutlineEntry }[] = [];
  for (let index = 1; index <= notebook.cellCount; index++) {
    await source.pace();
    const cell = await notebook.parse(index);
    const range = { first: index, last: index, unit: "cell" as const };
    const headings = cell.head.cellType === "markdown" ? headingsIn(cell.parts[0].text) : [];
    for (const { level, title } of headings) {
      while (open.length && open.at(-1)!.level >= level) open.pop();
      const entry = { title, depth: open.length, ...range };
      entries.push(entry);
      open.push({ level, entry });
      // A section may end in this very cell, at the next heading.
      for (const { entry } of open) entry.last = index;
    }
    if (!headings.length) entries.push({ title: titleOf(cell), depth: open.length, ...range });
    for (const { entry } of open) entry.last = index;
  }
  return entries;
}
