// SmartArt as the nested list that it is drawn from.
import type { Package } from "./package.ts";
import { wordsOf } from "./plain_text.ts";
import { attribute, child, childrenOf } from "./tree.ts";

const LOOKS = new Set(["dgm:prSet", "dgm:spPr", "dgm:extLst"]);
const DEEPEST_INDENT = 16;

export async function smartArtLines(parts: Package, path: string | undefined): Promise<string[]> {
  const root = await parts.tree(path, { skip: LOOKS });
  const points = childrenOf(child(root, "dgm:ptLst"), "dgm:pt");
  const texts = new Map(points.map((point) => [attribute(point, "modelId"), wordsOf(point)]));

  const links = childrenOf(child(root, "dgm:cxnLst"), "dgm:cxn")
    .filter((link) => (attribute(link, "type") ?? "parOf") === "parOf")
    .sort((a, b) => Number(attribute(a, "srcOrd")) - Number(attribute(b, "srcOrd")));
  const below = new Map([...texts.keys()].map((id) => [id, [] as (string | undefined)[]]));
  for (const link of links) below.get(attribute(link, "srcId"))?.push(attribute(link, "destId"));
  const placed = new Set(links.map((link) => attribute(link, "destId")));

  // The tops of the tree come first, and then every point, so that none is lost to a loop. Each is written once.
  const starts = [...[...texts.keys()].filter((id) => !placed.has(id)), ...texts.keys()];
  const pending = starts.reverse().map((id) => ({ id, depth: 0 }));
  const lines = ["[SmartArt]"];
  while (pending.length > 0) {
    const { id, depth } = pending.pop()!;
    const text = texts.get(id);
    if (!texts.delete(id)) continue;
    if (text) lines.push(`${"  ".repeat(Math.min(depth, DEEPEST_INDENT))}- ${text}`);
    for (const next of below.get(id)!.reverse()) pending.push({ id: next, depth: text ? depth + 1 : depth });
  }
  return lines;
}
