// What JSON and YAML share: keys, and the items of lists.
import type { SyntaxNode } from "@lezer/common";
import { count } from "../../base/quote.ts";
import type { Landmark } from "./language.ts";
import type { Lines } from "./lines.ts";

/** The keys of a map, or the items of a list, each with the node that is its value. */
export interface Collection {
  isList: boolean;
  members: { node: SyntaxNode; key?: SyntaxNode | null; value: SyntaxNode | null }[];
}

/** What is in a value, unless it is a scalar. */
export type Opener = (value: SyntaxNode) => Collection | undefined;

const MAX_DEPTH = 8;
/** A longer list is outlined as runs of items. */
const MAX_ITEMS = 100;
const NAMING_KEY = /^["']?(name|id|title|key|kind|path|url|uses)["']?$/i;

/** What tells one map from the others in a list. */
export function labelOf(map: Collection | undefined, lines: Lines): string {
  const short = map?.members.filter(({ key, node }) => key && node.to - node.from < 100 && !lines.areSeveral(node)) ??
    [];
  const naming = short.find(({ key }) => NAMING_KEY.test(lines.opening(key!))) ?? short[0];
  return naming ? lines.opening(naming.node) : "";
}

function runsOf({ members }: Collection): Landmark[] {
  const size = 10 ** Math.ceil(Math.log10(members.length / MAX_ITEMS));
  return Array.from({ length: Math.ceil(members.length / size) }, (_, run) => {
    const [first, last] = [run * size, Math.min(members.length, (run + 1) * size) - 1];
    return { from: members[first].node.from, to: members[last].node.to, title: `[${first}] to [${last}]` };
  });
}

/** Every key at the top, and below it whatever takes several lines. */
export function landmarksIn(collection: Collection | undefined, open: Opener, lines: Lines, depth = 0): Landmark[] {
  if (!collection || depth === MAX_DEPTH) return [];
  if (collection.isList && collection.members.length > MAX_ITEMS) {
    const runs = runsOf(collection);
    return depth ? runs.filter((run) => lines.areSeveral(run)) : runs;
  }
  return collection.members.flatMap(({ node, key, value }, index) => {
    if (depth && !lines.areSeveral(node)) return [];
    const inner = value ? open(value) : undefined;
    const name = key ? lines.opening(key).replace(/^"(.+)"$/, "$1") : `[${index}] ${labelOf(inner, lines)}`;
    const title = inner?.isList ? `${name} (${count(inner.members.length, "item")})` : name;
    return [{ from: node.from, to: node.to, title }, ...landmarksIn(inner, open, lines, depth + 1)];
  });
}
