// Runs of text as Markdown. Little is escaped, since escapes cost tokens and hide text from `find`.
import { append, type Block } from "./blocks.ts";

export const BOLD = 1;
export const ITALIC = 2;
export const STRIKE = 4;
export const CODE = 8;
export const SUPERSCRIPT = 16;
export const SUBSCRIPT = 32;
export const HIDDEN = 64;

/** From the outermost in. */
const MARKS: [style: number, open: string, close: string][] = [
  [STRIKE, "~~", "~~"],
  [BOLD, "**", "**"],
  [ITALIC, "*", "*"],
  [SUBSCRIPT, "<sub>", "</sub>"],
  [SUPERSCRIPT, "<sup>", "</sup>"],
  [CODE, "`", "`"],
];

const OUR_TAG = /<(?=\/?(ins|del|hidden|sup|sub|br)\b)/g;
const LINE_BREAK = /\r\n|[\n\r\v\f\u2028\u2029]/;
const LONGEST_ADDRESS = 8192;

/** A tracked change. */
export interface Change {
  tag: "ins" | "del";
  author: string;
}

export interface Look {
  /** The sum of the styles above. */
  style: number;
  link?: string;
  change?: Change;
}

interface Span extends Look {
  text: string;
}

/** How a paragraph starts. */
export interface Shape {
  /** From 1 to 9. */
  heading?: number;
  /** A bullet or a list number. */
  marker?: string;
  /** A list number is drawn even with no text after it, as it is in a text but not on a slide. */
  numbersEmpty?: boolean;
  /** How deep in a list it is, from 0. */
  depth?: number;
  kind?: "quote" | "code";
}

export const PLAIN: Look = { style: 0 };

export class Paragraph {
  /** What follows its lines: the pictures, notes and boxes that are anchored in it. */
  readonly attached: Block[] = [];
  readonly #lines: Span[][] = [[]];
  #added = 0;

  /** Grows whenever something is added. */
  get size(): number {
    return this.#added + this.attached.length;
  }

  add(text: string, look: Look): void {
    if (!text) return;
    if (LINE_BREAK.test(text)) {
      for (const [index, line] of text.split(LINE_BREAK).entries()) {
        if (index > 0) this.#lines.push([]);
        this.add(line, look);
      }
      return;
    }
    this.#added++;
    const spans = this.#lines[this.#lines.length - 1];
    const last = spans.at(-1);
    const { style, link, change } = look;
    // A space takes the emphasis before it, so that two bold words stay one span.
    const alike = last && (last.style === style || (text === " " && !((last.style ^ style) & HIDDEN)));
    if (alike && last.link === link && sameChange(last.change, change)) last.text += text;
    else spans.push({ text, style, link, change });
  }

  /** Its lines, leaving out empty ones, and then what is attached. */
  blocks({ heading, marker, numbersEmpty, depth = 0, kind }: Shape = {}): Block[] {
    const lines: string[] = [];
    for (const spans of this.#lines) {
      const line = render(spans, heading ? BOLD : kind === "code" ? CODE | BOLD | ITALIC : 0).trimEnd();
      if (line) lines.push(line);
    }
    const isNumbered = marker && marker !== "-";
    let blocks: Block[];
    if (heading && lines.length > 0) {
      const number = isNumbered ? `${marker} ` : "";
      blocks = [`${"#".repeat(Math.min(heading, 6))} ${number}${lines.join(" ").trimStart()}`];
    } else if (marker) {
      const indent = "  ".repeat(depth);
      if (lines.length === 0 && isNumbered && numbersEmpty) lines.push("");
      blocks = lines.map((line, index) =>
        index ? `${indent}  ${line}` : unlikeHeading(`${indent}${marker} ${line.trimStart()}`.trimEnd())
      );
    } else {
      const prefix = kind === "quote" ? "> " : kind === "code" ? "    " : "  ".repeat(depth);
      blocks = lines.map((line) => unlikeHeading(prefix + line));
    }
    append(blocks, this.attached);
    return blocks;
  }
}

export function plainLines(text: string): Block[] {
  const paragraph = new Paragraph();
  paragraph.add(text, PLAIN);
  return paragraph.blocks();
}

/** The outline is made of the lines that start with `#` and a space, bar those that seem to lie in a code fence. */
function unlikeHeading(line: string): string {
  return /^(#+\s|```|~~~)/.test(line) ? `\\${line}` : line;
}

function sameChange(a: Change | undefined, b: Change | undefined): boolean {
  return a?.tag === b?.tag && a?.author === b?.author;
}

/** Joins what `write` makes of each stretch of spans that are `alike`. */
function stretches(spans: Span[], alike: (a: Span, b: Span) => boolean, write: (stretch: Span[]) => string): string {
  let text = "";
  for (let start = 0, end = 1; start < spans.length; end++) {
    if (end < spans.length && alike(spans[start], spans[end])) continue;
    text += write(spans.slice(start, end));
    start = end;
  }
  return text;
}

/** `implied` styles are not marked. */
function render(spans: Span[], implied: number): string {
  const styled = (some: Span[]): string => emphasized(some, implied | HIDDEN);
  if (spans.every((span) => !span.link && !span.change && !(span.style & HIDDEN))) return styled(spans);

  const alike = (a: Span, b: Span): boolean => sameChange(a.change, b.change) && !((a.style ^ b.style) & HIDDEN);
  return stretches(spans, alike, (stretch) => {
    const [{ change, style }] = stretch;
    let text = stretches(stretch, (a, b) => a.link === b.link, (some) => linked(styled(some), some[0].link));
    if (style & HIDDEN) text = around(text, "<hidden>", "</hidden>");
    if (!change) return text;
    return `<${change.tag}${change.author ? ` by="${change.author}"` : ""}>${text}</${change.tag}>`;
  });
}

function emphasized(spans: Span[], marked: number): string {
  let styles = 0;
  for (const span of spans) styles |= span.style & ~marked;
  if (styles === 0) {
    const text = spans.length === 1 ? spans[0].text : spans.map((span) => span.text).join("");
    return text.includes("<") ? text.replace(OUR_TAG, "\\<") : text;
  }
  const [style, open, close] = MARKS.find(([style]) => styles & style)!;
  return stretches(spans, (a, b) => !((a.style ^ b.style) & style), (stretch) => {
    const text = emphasized(stretch, marked | style);
    return stretch[0].style & style ? around(text, open, close) : text;
  });
}

function linked(text: string, link: string | undefined): string {
  if (!link) return text;
  const address = link.slice(0, LONGEST_ADDRESS).replace(/\s/g, "%20") + (link.length > LONGEST_ADDRESS ? "…" : "");
  const shown = text.trim();
  if ([shown, `${shown}/`, `mailto:${shown}`].includes(address)) return text;
  return around(text, "[", `](${address})`);
}

/** Spaces at either end stay outside, as Markdown needs. */
function around(text: string, open: string, close: string): string {
  const inner = text.trim();
  if (!inner) return text;
  const start = text.length - text.trimStart().length;
  return text.slice(0, start) + open + inner + close + text.slice(start + inner.length);
}
