// A chart as the table of values that it was last drawn from.
import { append, chartLabel } from "../markdown/blocks.ts";
import { tableHead, tableLine } from "../markdown/table.ts";
import { type Displays, displays } from "../sheets/values.ts";
import type { Package } from "./package.ts";
import { wordsOf } from "./plain_text.ts";
import { attribute, child, childrenOf, descendants, isOn, type XmlElement } from "./tree.ts";

/** Values by their index, which may have gaps. */
type Points = Map<number, string>;

interface Series {
  name: string;
  categories: Points;
  values: Points;
}

const LOOKS = new Set(["c:spPr", "c:txPr", "c:dLbls", "c:dPt", "c:extLst", "cx:spPr", "cx:txPr"]);
/** Office's own limit. It keeps a table from growing as the square of the file. */
const MOST_SERIES = 255;

export async function chartLines(parts: Package, path: string | undefined): Promise<string[]> {
  const root = await parts.tree(path, { skip: LOOKS });
  if (!root) return ["[chart, whose data is not in the file]"];
  const chart = child(root, "c:chart") ?? child(root, "cx:chart");
  const plots = child(chart, "c:plotArea")?.children ?? child(chart, "cx:plotArea")?.children ?? [];
  const titleOf = (element: XmlElement | undefined): string =>
    words(child(element, "c:title") ?? child(element, "cx:title"));

  const modern = descendants(chart, "cx:series");
  const kinds = new Set([
    ...plots.flatMap(({ name }) => /^c:(\w+?)(?:3D)?Chart$/.exec(name)?.[1] ?? []),
    ...modern.map((series) => attribute(series, "layoutId") ?? ""),
  ]);
  const lines = [chartLabel([...kinds], titleOf(chart), plots.map(titleOf).filter(Boolean))];

  const flag = child(root, "c:date1904");
  const displayOf = displays(flag !== undefined && isOn(attribute(flag, "val") ?? "1"));
  const all = [
    ...descendants(chart, "c:ser").flatMap((each) => classicSeries(each, displayOf)),
    ...modernSeries(root, modern, displayOf),
  ];
  for (const group of byCategories(all)) {
    append(lines, table(group));
    await parts.context.pace();
  }
  return lines;
}

/** The text of a title or of a series' name, whether it is typed in or taken from a cell. */
function words(element: XmlElement | undefined): string {
  const cached = [...descendants(element, "c:v"), ...descendants(element, "cx:v")].map(({ text }) => text);
  return wordsOf(element) || oneLine(cached.join(" "));
}

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Categories of several levels share an index, and come innermost first. */
function indexed(points: XmlElement[], show: (point: XmlElement) => string): Points {
  const found: Points = new Map();
  for (const point of points) {
    const index = Number(attribute(point, "idx"));
    found.set(index, found.has(index) ? `${show(point)} / ${found.get(index)}` : show(point));
  }
  return found;
}

function classicSeries(series: XmlElement, displayOf: Displays): Series[] {
  const points = (name: string): Points => {
    const data = child(series, name);
    const code = descendants(data, "c:formatCode")[0]?.text;
    const show = (point: XmlElement): string =>
      displayed(child(point, "c:v")?.text ?? "", attribute(point, "formatCode") ?? code, displayOf);
    return indexed(descendants(data, "c:pt"), show);
  };
  const name = words(child(series, "c:tx"));
  const categories = points(child(series, "c:xVal") ? "c:xVal" : "c:cat");
  const values = points(child(series, "c:yVal") ? "c:yVal" : "c:val");
  const sizes = points("c:bubbleSize");
  return [{ name, categories, values }, ...sizes.size ? [{ name: `${name} size`, categories, values: sizes }] : []];
}

/** Waterfalls, treemaps and the other kinds since Office 2016. */
function modernSeries(root: XmlElement, series: XmlElement[], displayOf: Displays): Series[] {
  const names = new Map(
    series.map((each) => [attribute(child(each, "cx:dataId"), "val"), words(child(each, "cx:tx"))]),
  );
  return childrenOf(child(root, "cx:chartData"), "cx:data").map((data) => {
    const show = (point: XmlElement): string => displayed(point.text, attribute(point.parent, "formatCode"), displayOf);
    const points = (name: string): Points => indexed(descendants(child(data, name), "cx:pt"), show);
    return {
      name: names.get(attribute(data, "id")) ?? "",
      categories: points("cx:strDim"),
      values: points("cx:numDim"),
    };
  });
}

/** Only numbers have a format `code`. */
function displayed(value: string, code: string | undefined, displayOf: Displays): string {
  const number = Number(value);
  return oneLine(code !== undefined && value && Number.isFinite(number) ? displayOf(code)(number) : value);
}

/** Neighbouring series that share their categories share a table. */
function byCategories(all: Series[]): Series[][] {
  const groups: Series[][] = [];
  let shared: string | undefined;
  for (const series of all) {
    const key = [...series.categories].join("\n");
    if (groups.length > 0 && (!key || key === shared) && groups.at(-1)!.length < MOST_SERIES) {
      groups.at(-1)!.push(series);
    } else {
      groups.push([series]);
      shared = key;
    }
  }
  return groups;
}

function table(group: Series[]): string[] {
  const [{ categories }] = group;
  const indexes = [...new Set(group.flatMap(({ values }) => [...values.keys()]))].sort((a, b) => a - b);
  const names = group.map(({ name }) => name);
  if (indexes.length === 0) {
    return [`[the values${names.some(Boolean) ? ` of ${names.join(", ")}` : ""} are not stored with the chart]`];
  }
  const row = (index: number): string[] => group.map(({ values }) => values.get(index) ?? "");
  return [
    ...tableHead(["", ...names]),
    ...indexes.map((index) => tableLine([categories.get(index) ?? `${index + 1}`, ...row(index)])),
  ];
}
