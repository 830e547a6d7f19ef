// HTML as the lines that a person would read: headings, lists, quotations, links and tables, in Markdown.
import { Parser } from "htmlparser2";
import { LETTERINGS, numeral } from "../markdown/numerals.ts";
import { type Cell, tableLines } from "./table.ts";

/** A picture that the page refers to. Nothing is fetched. */
export interface HtmlImage {
  src: string;
  alt: string;
  /** It is a spacer or a tracker, at most a pixel wide or high. */
  isSpeck: boolean;
}

type Attributes = Record<string, string | undefined>;

/** An element whose text is gathered apart, to be reshaped when it closes. */
interface Frame {
  name: string;
  attributes: Attributes;
  /** Finished lines. */
  lines: string[];
  /** The line being written. */
  line: string;
  /** Whether it is empty or ends in a space. To look would copy a long line each time that it grew. */
  atSpace: boolean;
  /** For a table. */
  rows: Cell[][];
  holdsTable: boolean;
  /** For a numbered list, the next item's number. */
  number: number;
}

const names = (list: string): Set<string> => new Set(list.split(" "));
const UNSEEN = names("script style title template xml");
const PARAGRAPHS = names("p h1 h2 h3 h4 h5 h6 blockquote pre table hr");
const BLOCKS = names(
  "div section article header footer main nav aside address center form figure figcaption details summary dl dt dd ul ol li tr",
);
const FRAMED = names("a h1 h2 h3 h4 h5 h6 blockquote ul ol li table td th sup");
const LISTS = names("ul ol");
const ROW_GROUPS = names("tr thead tbody tfoot");
const HIDDEN_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden|opacity\s*:\s*0(?!\.?\d)/i;
const BLOCK_STYLE = /display\s*:\s*block/i;
const PREFORMATTED_STYLE = /white-space\s*:\s*pre/i;
/** Spaces, and the invisible characters that mail is padded with. A non-joiner counts only after a space. */
const SPACES = /[\s\u034f\u200b][\s\u034f\u200b\u200c\u00ad]*/g;
/** Every frame copies its text once, so deeper elements are left plain to keep the work linear. */
const MAX_FRAMES = 64;

function newFrame(name: string, attributes: Attributes): Frame {
  const number = Number.parseInt(attributes.start ?? "1");
  return {
    name,
    attributes,
    lines: [],
    line: "",
    atSpace: true,
    rows: [],
    holdsTable: false,
    number: number >= 0 ? number : 1,
  };
}

function write(frame: Frame, text: string): void {
  if (frame.atSpace) text = text.replace(/^[ \u200c]+/, "");
  frame.line += text;
  if (text) frame.atSpace = text.endsWith(" ");
}

function endLine(frame: Frame, evenIfEmpty = false): void {
  const line = frame.line.trimEnd();
  if (line || evenIfEmpty && frame.lines.at(-1)) frame.lines.push(line);
  frame.line = "";
  frame.atSpace = true;
}

function breakAt(name: string, { style = "" }: Attributes, frame: Frame): void {
  // Mail styles nearly every picture as a block, only to close the gap under it.
  if (BLOCKS.has(name) || PARAGRAPHS.has(name) || name !== "img" && BLOCK_STYLE.test(style)) endLine(frame);
  if (PARAGRAPHS.has(name)) endLine(frame, true);
}

function linesOf(frame: Frame): string[] {
  endLine(frame);
  if (frame.lines.at(-1) === "") frame.lines.pop();
  return frame.lines;
}

function isHidden({ hidden, style }: Attributes): boolean {
  return hidden !== undefined || HIDDEN_STYLE.test(style ?? "");
}

function isPreformatted(name: string, { style = "" }: Attributes): boolean {
  return name === "pre" || PREFORMATTED_STYLE.test(style);
}

function isStruck(name: string, { style }: Attributes): boolean {
  return name === "s" || name === "del" || name === "strike" || /line-through/i.test(style ?? "");
}

function link(text: string, href = ""): string {
  const target = href.trim().replace(/[\t\r\n]/g, "").replace(/\s/g, "%20");
  const addsNothing = /^(#|javascript:|data:|$)/i.test(target) || target.replace(/^(mailto|tel):/, "") === text;
  return addsNothing ? text : `[${text}](${target})`;
}

function nextNumber(list: Frame, { value = "" }: Attributes): string {
  if (/^\d{1,9}$/.test(value)) list.number = Number(value);
  return numeral(list.number++, LETTERINGS.get(list.attributes.type ?? "") ?? "decimal");
}

/** What a closed element comes to, given the lines inside it. */
function reshape(frame: Frame, lines: string[], parent: Frame): string[] {
  const { name, attributes } = frame;
  if (name === "table") {
    return [...lines, ...tableLines(frame.rows, frame.holdsTable || attributes.role === "presentation")];
  }
  if (lines.length === 0) {
    return name === "li" && parent.name === "ol" && !isHidden(attributes) ? [`${nextNumber(parent, attributes)}.`] : [];
  }
  if (isStruck(name, attributes)) lines = lines.map((line) => line && `~~${line.replaceAll("~~", "")}~~`);
  if (name === "blockquote") return lines.map((line) => `> ${line}`.trimEnd());
  if (name === "li") {
    const marker = parent.name === "ol" ? `${nextNumber(parent, attributes)}. ` : "- ";
    return lines.filter(Boolean).map((line, index) => (index ? " ".repeat(marker.length) : marker) + line);
  }
  // Editors indent by putting a list directly in a list, with no item around it.
  if (LISTS.has(name) && LISTS.has(parent.name)) return lines.map((line) => `   ${line}`);
  const text = (): string => lines.filter(Boolean).join(" ");
  if (name === "a") return attributes.href ? [link(text(), attributes.href)] : lines;
  if (name === "sup") return [`^${text()}`];
  return /^h\d$/.test(name) ? [`${"#".repeat(Number(name[1]))} ${text()}`] : lines;
}

/** Moves a closed element's text to the frame around it. */
function close(frame: Frame, parent: Frame, table: Frame | undefined): void {
  const isCell = frame.name === "td" || frame.name === "th";
  // A cell goes straight to its table, past the frame that a row has only if it is hidden.
  const hidden = isHidden(frame.attributes) || isCell && ROW_GROUPS.has(parent.name);
  const endsInSpace = frame.line.endsWith(" ");
  const endsInBreak = frame.line === "" && frame.lines.length > 0;
  let lines = reshape(frame, linesOf(frame), parent);
  if (hidden && lines.length > 0) lines = [`[hidden: ${lines.filter(Boolean).join(" ")}]`];
  if (table && isCell) {
    if (table.rows.length === 0) table.rows.push([]);
    table.rows.at(-1)!.push({
      lines,
      columns: Number(frame.attributes.colspan),
      rows: Number(frame.attributes.rowspan),
    });
  } else if (lines.length > 1 || LISTS.has(frame.name)) {
    endLine(parent);
    for (const line of lines) parent.lines.push(line);
  } else {
    write(parent, (lines[0] ?? "") + (endsInSpace ? " " : ""));
    if (endsInBreak) endLine(parent);
  }
}

/** The readable text of HTML. `image` gives the words that stand for a picture; by default, its `alt`. */
export function htmlText(
  html: string,
  image: (image: HtmlImage) => string = ({ alt }) => alt && `[picture: ${alt}]`,
): string {
  const frames = [newFrame("", {})];
  const open: { attributes: Attributes; framed: boolean }[] = [];
  const nearestTable = (): Frame | undefined => frames.findLast(({ name }) => name === "table");
  let unseen = 0, preformatted = 0;

  new Parser({
    onopentag(name, attributes) {
      const frame = frames.at(-1)!;
      if (UNSEEN.has(name)) unseen++;
      if (isPreformatted(name, attributes)) preformatted++;
      breakAt(name, attributes, frame);
      const table = name === "tr" || name === "table" ? nearestTable() : undefined;
      if (table && name === "tr") table.rows.push([]);
      if (table && name === "table") table.holdsTable = true;
      if (name === "br") endLine(frame, true);
      if (name === "hr") write(frame, "---");
      if (name === "img") {
        const { src = "", alt = "", width = "", height = "" } = attributes;
        const isSpeck = Number.parseInt(width) <= 1 || Number.parseInt(height) <= 1;
        write(frame, image({ src, alt: alt.replace(SPACES, " ").trim(), isSpeck }));
      }
      const needsFrame = (FRAMED.has(name) || isHidden(attributes) || isStruck(name, attributes)) &&
        frames.length < MAX_FRAMES;
      open.push({ attributes, framed: needsFrame });
      if (needsFrame) frames.push(newFrame(name, attributes));
      else if (name === "td" || name === "th") write(frame, " ");
    },
    ontext(text) {
      if (unseen > 0) return;
      const frame = frames.at(-1)!;
      if (preformatted > 0) {
        for (const [index, line] of text.split(/\r?\n/).entries()) {
          if (index > 0) endLine(frame, true);
          frame.atSpace = false;
          write(frame, line);
        }
        return;
      }
      const spaced = text.replace(SPACES, " ");
      // A space at the start of an inline element belongs before its markup.
      if (spaced[0] === " " && frame.line === "" && frames.length > 1) write(frames.at(-2)!, " ");
      write(frame, spaced);
    },
    onclosetag(name) {
      const { attributes = {}, framed } = open.pop() ?? {};
      if (framed) close(frames.pop()!, frames.at(-1)!, nearestTable());
      if (UNSEEN.has(name)) unseen--;
      if (isPreformatted(name, attributes)) preformatted--;
      breakAt(name, attributes, frames.at(-1)!);
    },
  }).end(html);
  // A tag that the end of the input cuts short is closed without having been opened.
  while (frames.length > 1) close(frames.pop()!, frames.at(-1)!, nearestTable());
  return linesOf(frames[0]).join("\n");
}
