// Charts and formulas, each of which is a small document inside the package.
import { chartLabel, phrase } from "../markdown/blocks.ts";
import { tableHead, tableLine } from "../markdown/table.ts";
import { signs, tidied } from "../ooxml/math.ts";
import { type Package, resolvePath } from "../ooxml/package.ts";
import { attribute, bounded, child, childrenOf, descendants, type XmlElement } from "../ooxml/tree.ts";
import { textInside, textOf } from "./text.ts";

/** MathML's elements, with a number for each child. */
const LAYOUTS = new Map([
  ["mfrac", "\\frac{@0}{@1}"],
  ["msub", "{@0}_{@1}"],
  ["msup", "{@0}^{@1}"],
  ["msubsup", "{@0}_{@1}^{@2}"],
  ["munder", "\\underset{@1}{@0}"],
  ["mover", "\\overset{@1}{@0}"],
  ["munderover", "@0_{@1}^{@2}"],
  ["mroot", "\\sqrt[@1]{@0}"],
  ["semantics", "@0"],
]);

const MOST_COLUMNS = 256;

export const pathOf = (element: XmlElement): string => resolvePath("", attribute(element, "xlink:href") ?? "");

export async function objectLines(parts: Package, object: XmlElement): Promise<string[]> {
  const path = `${pathOf(object)}/content.xml`;
  const root = await parts.tree(path, { textNodes: true });
  if (!root) return ["[embedded object that is not in the file]"];
  if (/(^|:)math$/.test(root.name)) return [`$${tidied(latex(root))}$`];
  const [chart] = descendants(root, "chart:chart");
  if (chart) return [describeChart(chart), ...tableLines(plotted(chart))];
  const rows = tableLines(cellsOf(root));
  return [`[embedded document: part "${phrase(path, 500)}"${rows.length > 0 ? ", with these cells" : ""}]`, ...rows];
}

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
const words = (element: XmlElement | undefined): string => oneLine(textInside(element));

function describeChart(chart: XmlElement): string {
  const kind = attribute(chart, "chart:class")?.replace(/^.*:/, "").replace("circle", "pie") ?? "";
  const axes = descendants(child(chart, "chart:plot-area"), "chart:title").map(words);
  return chartLabel([kind], words(child(chart, "chart:title")), axes);
}

/** A chart's own table has NaN for a gap and a count of days for a date, and keeps x values like any series. */
function plotted(chart: XmlElement): string[][] {
  const [head = [], ...rows] = cellsOf(chart).map((row) => row.map((cell) => cell === "NaN" ? "" : cell));
  if (descendants(chart, "chart:axis").some((axis) => attribute(axis, "chartooo:axis-type") === "date")) {
    for (const row of rows) {
      if (/^\d{1,6}$/.test(row[0])) {
        row[0] = new Date(Date.UTC(1899, 11, 30 + Number(row[0]))).toISOString().slice(0, 10);
      }
    }
  }
  if (attribute(chart, "chart:class") === "chart:scatter") {
    const ranges = descendants(chart, "chart:domain").map((each) => attribute(each, "table:cell-range-address"));
    for (const range of new Set(ranges)) {
      const letter = /^local-table\.\$([A-Z])\$\d+:\.\$\1\$/.exec(range ?? "")?.[1];
      const column = letter ? letter.charCodeAt(0) - "A".charCodeAt(0) : Infinity;
      if (column < head.length) head[column] = `${head[column]} (x)`.trim();
    }
  }
  return [head, ...rows];
}

function cellsOf(root: XmlElement): string[][] {
  return descendants(root, "table:table-row").map((row) => {
    const cells: string[] = [];
    for (const cell of row.children.filter(({ name }) => name.endsWith("table-cell"))) {
      const text = oneLine(textOf(childrenOf(cell, "text:p")));
      cells.push(...Array(repeatsOf(cell, cells.length)).fill(text));
    }
    return cells.slice(0, cells.findLastIndex(Boolean) + 1);
  });
}

/** The rows that are not empty. */
function tableLines(rows: string[][]): string[] {
  return rows.filter((row) => row.length > 0).flatMap((row, index) => index ? [tableLine(row)] : tableHead(row));
}

/** A cell may stand for many like it. Past the width of any table in a text, it stands for one. */
export function repeatsOf(cell: XmlElement, column: number): number {
  return bounded(attribute(cell, "table:number-columns-repeated"), 1, Math.max(1, MOST_COLUMNS - column));
}

function latex(element: XmlElement): string {
  const name = element.name.slice(element.name.indexOf(":") + 1);
  const parts = element.children.filter((each) => each.name !== "").map(latex);
  const layout = LAYOUTS.get(name);
  if (layout) return layout.replace(/@(\d)/g, (_, index) => parts[index] ?? "").replace(/^\{(.|\\\w+ )\}/, "$1");
  if (name === "msqrt") return `\\sqrt{${parts.join("")}}`;
  if (name === "mtable") return `\\begin{matrix}${parts.join("\\\\ ")}\\end{matrix}`;
  if (name === "mtext") return `\\text{${element.text}}`;
  return parts.length > 0 ? parts.join(name === "mtr" ? "&" : "") : signs(element.text.trim());
}
