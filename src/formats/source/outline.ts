// From a text to its entries: parses it, and gives each landmark its lines and its depth.
import type { SyntaxNode, Tree } from "@lezer/common";
import type { OutlineEntry } from "../../base/results.ts";
import type { Landmark, Language } from "./language.ts";
import { Lines } from "./lines.ts";

const MAX_TITLE_LENGTH = 100;
/** Past this many characters of titles, some 2,500 tokens, parameters cost more than they tell. */
const FULL_TITLES_LENGTH = 9000;

function parse({ parser }: Language, text: string, checkpoint: () => void): Tree {
  const parsing = parser.startParse(text);
  for (let steps = 1;; steps++) {
    const tree = parsing.advance();
    if (tree) return tree;
    if (steps % 256 === 0) checkpoint();
  }
}

/** The comment or decorator that holds `position`, if it starts a line. */
function remarkAt(position: number, tree: Tree, lines: Lines): SyntaxNode | undefined {
  for (let node: SyntaxNode | null = tree.resolveInner(position, 1); node; node = node.parent) {
    if (/Comment$|^Decorator$/.test(node.name)) return lines.indentEnd(node.from) === node.from ? node : undefined;
    if (node.to > position + 1) return undefined;
  }
}

/** Takes in the comments and decorators right above. */
function firstLine({ from }: Landmark, tree: Tree, lines: Lines, unmasked: string): number {
  while (lines.indentEnd(from) === from) {
    const above = lines.lastBefore(from);
    const remark = above >= 0 && !/\n\s*\n/.test(unmasked.slice(above, from)) && remarkAt(above, tree, lines);
    if (!remark) break;
    from = remark.from;
  }
  return lines.numberAt(from);
}

/** Where indentation ends a block, the parser puts the comments of the next one inside it. */
function lastLine({ from, to }: Landmark, tree: Tree, lines: Lines): number {
  let last = lines.lastBefore(to);
  for (let remark; (remark = remarkAt(last, tree, lines)) && remark.from > from;) last = lines.lastBefore(remark.from);
  return lines.numberAt(Math.max(from, last));
}

function tidy(title: string): string {
  const text = title.replace(/\s+/g, " ").trim();
  return text.length > MAX_TITLE_LENGTH ? `${text.slice(0, MAX_TITLE_LENGTH).toWellFormed()}…` : text;
}

function firstFlaw(tree: Tree): number | undefined {
  for (const cursor = tree.cursor(); cursor.next();) if (cursor.type.isError) return cursor.from;
}

export interface Outline {
  entries: OutlineEntry[];
  /** The first line that the parser could not follow. It recovers, but may have missed something. */
  flawedLine?: number;
}

export function outlineOf(text: string, language: Language, checkpoint: () => void): Outline {
  const { parsed = text, titled = text } = language.mask?.(text) ?? {};
  const tree = parse(language, parsed, checkpoint);
  const lines = new Lines(titled);
  const landmarks = language.landmarks(tree, lines);
  const isLong = landmarks.reduce((sum, { title }) => sum + tidy(title).length, 0) > FULL_TITLES_LENGTH;

  const around: Landmark[] = [];
  const entries = landmarks.map((landmark) => {
    checkpoint();
    while (around.length && around.at(-1)!.to <= landmark.from) around.pop();
    const title = tidy(landmark.title);
    const shorten = isLong || title.length > MAX_TITLE_LENGTH;
    return {
      title: shorten && landmark.brief ? tidy(landmark.brief) : title,
      depth: around.push(landmark) - 1,
      first: firstLine(landmark, tree, lines, text),
      last: lastLine(landmark, tree, lines),
    };
  });
  const flaw = firstFlaw(tree);
  return { entries, flawedLine: flaw === undefined ? undefined : lines.numberAt(flaw) };
}
