// resvg draws no HTML, so each label's words are set in the middle of its box as SVG text.
import type { HtmlLabel } from "./survey.ts";

const FONT_SIZE = 14;
const LINE_HEIGHT = 1.25 * FONT_SIZE;
/** A little under the mean, as a label that overhangs reads better than one that wraps for nothing. */
const CHARACTER_WIDTH = 0.45 * FONT_SIZE;
/** As attributes, so that the file's own rules for `text` come first. */
const LOOK = `font-size="${FONT_SIZE}" fill="#333" style="text-anchor:middle;stroke:none"`;

const escaped = (text: string): string => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

function wrapped(line: string, columns: number): string[] {
  const rows: string[] = [];
  for (const word of line.split(" ")) {
    if (rows.length && rows.at(-1)!.length + word.length < columns) rows[rows.length - 1] += ` ${word}`;
    else rows.push(word);
  }
  return rows;
}

function textOf({ lines, attributes }: HtmlLabel): string {
  const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => parseFloat(attributes[name]!) || 0);
  const rows = width ? lines.flatMap((line) => wrapped(line, width / CHARACTER_WIDTH)) : lines;
  const baseline = y + (height - (rows.length - 1) * LINE_HEIGHT) / 2 + FONT_SIZE / 3;
  const texts = rows.map((row, index) =>
    `<text x="${x + width / 2}" y="${baseline + index * LINE_HEIGHT}" ${LOOK}>${escaped(row)}</text>`
  );
  return `<g transform="${attributes.transform?.replace(/[^\w\s().,+-]/g, "") ?? ""}">${texts.join("")}</g>`;
}

export function withLabelsAsText(svg: string, labels: HtmlLabel[]): string {
  const drawn = labels.filter(({ hasFallback }) => !hasFallback);
  const pieces = drawn.map((label, index) => svg.slice(drawn[index - 1]?.end, label.end) + textOf(label));
  return pieces.join("") + svg.slice(drawn.at(-1)?.end);
}
