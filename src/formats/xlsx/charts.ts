// A chart in a workbook, as its kind, its titles and the cells that it plots: their values are in the sheets already.
import type { Package } from "../ooxml/package.ts";
import { paragraphsOf } from "../ooxml/plain_text.ts";
import { attribute, child, childrenOf, descendants, type XmlElement } from "../ooxml/tree.ts";

const UNNEEDED = new Set([
  "c:spPr",
  "c:txPr",
  "c:dLbls",
  "c:extLst",
  "cx:spPr",
  "c:numCache",
  "c:multiLvlStrCache",
  "cx:lvl",
]);
const SOURCES = [["c:val", ""], ["c:yVal", ""], ["c:cat", "by "], ["c:xVal", "by "], ["c:bubbleSize", "sized by "]];

const textsOf = (element: XmlElement | undefined, name: string): string =>
  descendants(element, name).map(({ text }) => text).join(", ");

/** A title or a series' name, which is either typed in or taken from a cell. */
function nameOf(element: XmlElement | undefined): string {
  const name = paragraphsOf(element).join(" ") || textsOf(element, "c:v") || textsOf(element, "cx:v");
  const cell = textsOf(element, "c:f");
  return name ? `"${name}"` : cell && `(named in ${cell})`;
}

function seriesText(series: XmlElement): string {
  const sources = SOURCES.flatMap(([name, label]) => {
    const source = child(series, name);
    const data = textsOf(source, "c:f").replaceAll("$", "") || textsOf(source, "c:v");
    return data ? [label + data] : [];
  });
  return ["series", nameOf(child(series, "c:tx")), ...sources].filter(Boolean).join(" ");
}

export async function chartText(parts: Package, path: string | undefined): Promise<string> {
  const root = await parts.tree(path, { skip: UNNEEDED });
  const plots = child(root, "c:chart", "c:plotArea")?.children ?? [];
  const [title] = [child(root, "c:chart", "c:title"), child(root, "cx:chart", "cx:title")].filter(Boolean);
  const phrases = [nameOf(title)];
  for (const plot of plots) {
    const kind = /^c:(\w+)Chart$/.exec(plot.name)?.[1];
    const axis = nameOf(child(plot, "c:title"));
    if (kind) phrases.push(`${kind} ${childrenOf(plot, "c:ser").map(seriesText).join(", ")}`);
    else if (axis) phrases.push(`axis ${axis}`);
  }
  // The kinds added in 2016, such as the waterfall, have a vocabulary of their own.
  for (const series of descendants(root, "cx:series")) {
    phrases.push(`${attribute(series, "layoutId")} series ${nameOf(child(series, "cx:tx"))}`);
  }
  phrases.push(textsOf(child(root, "cx:chartData"), "cx:f"));
  return phrases.filter(Boolean).join("; ");
}
