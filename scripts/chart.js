// Draws the README's chart from the tables of docs/benchmarks.md.
import { emit } from "./generated.ts";

const [WIDTH, LABELS, BARS, ROW] = [860, 350, 400, 20];
const [OURS, THEIRS, SLOWER] = ["#0969da", "#8c959f", "#bc4c00"];

/** The rows of the first table under a heading, as lists of cells. */
function tableOf(heading) {
  const section = Deno.readTextFileSync("docs/benchmarks.md").split(`\n## ${heading}\n`)[1];
  return /(^\|.*\n)+/m.exec(section)[0].trim().split("\n").slice(2).map((row) =>
    row.split("|").slice(1, -1).map((cell) => cell.trim().replaceAll("`", ""))
  );
}

const numberIn = (cell) => parseFloat(cell.replaceAll(",", ""));
const logScale = (low, high) => (value) => LABELS + Math.round(BARS * Math.log(value / low) / Math.log(high / low));
const text = (x, y, words, more = "") =>
  `<text x="${x}" y="${y}"${more}>${words.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</text>`;
const label = (y, words) => text(LABELS - 10, y, words, ' text-anchor="end"');

function bar(from, to, y, fill, words) {
  const [left, right] = [Math.min(from, to), Math.max(from, to)];
  return `<rect x="${left}" y="${y - 11}" width="${right - left || 1}" height="13" fill="${fill}"/>` +
    text(right + 6, y, words);
}

const shapes = [];
let y = 0;
const title = (words) => shapes.push(text(16, y += 1.5 * ROW, words, ' font-weight="bold"'));

title("Tokens for a job, in how many calls: ours in blue, the cheapest peer's in grey (log scale)");
const tokensAt = logScale(10, 1e7);
for (const [job, ours, ...peers] of tableOf("Tokens")) {
  const [cheapest] = peers.filter(numberIn).sort((a, b) => numberIn(a) - numberIn(b));
  shapes.push(label(y += ROW + 4, job), bar(LABELS, tokensAt(numberIn(ours)), y, OURS, ours));
  shapes.push(bar(LABELS, tokensAt(numberIn(cheapest)), y += 15, THEIRS, cheapest));
}

y += ROW / 2;
title("Speed: the fastest peer's time over ours, on our slowest runtime (log scale)");
const ratioAt = logScale(0.1, 100);
for (const row of tableOf("Speed")) {
  const ratio = numberIn(row.at(-1));
  const words = `${ratio} × ${row.at(-2).replace(/ [\d,.]+$/, "")}`;
  shapes.push(label(y += ROW, row[0]), bar(ratioAt(1), ratioAt(ratio), y, ratio < 1 ? SLOWER : OURS, words));
}

emit({
  "docs/chart.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${
    y + ROW
  }" font-family="sans-serif" font-size="12" fill="#1f2328">
<rect width="100%" height="100%" fill="#fff"/>
${shapes.join("\n")}
</svg>
`,
}, "chart");
