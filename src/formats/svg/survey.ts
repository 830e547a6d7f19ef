// Finds what resvg would leave out without a word.
import { Parser } from "htmlparser2";

type Attributes = Record<string, string | undefined>;

/** A `foreignObject`, as diagram tools write their labels. */
export interface HtmlLabel {
  lines: string[];
  attributes: Attributes;
  /** Where the element ends in the source. */
  end: number;
  /** It is in a `switch`, so the file has its own stand-in. */
  hasFallback: boolean;
}

export interface Survey {
  /** The lines of the `text` elements. */
  texts: string[];
  htmlLabels: HtmlLabel[];
  /** The addresses of pictures that lie elsewhere, or that are of a format that resvg cannot decode. */
  links: string[];
}

const BREAKS_LINE = /^(br|p|div|li|tr|h\d)$/;
const UNSEEN = /^(style|script|title|desc)$/;
const DRAWABLE = /^\s*(#|data:(?!image\/(webp|avif|bmp|tiff)))/;

const localName = (name: string): string => name.slice(name.indexOf(":") + 1);
const squeezed = (text: string): string => text.replace(/\s+/g, " ").trim();

export function survey(svg: string): Survey {
  const found: Survey = { texts: [], htmlLabels: [], links: [] };
  if (!/<([\w.-]+:)?(text|foreignObject|image|feImage|use)\b/.test(svg)) return found;
  const open: string[] = [];
  /** The outermost element whose words are being gathered. */
  let label: { depth: number; attributes: Attributes; lines: string[] } | undefined;

  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        const name = localName(tag);
        if (name === "text" || name === "foreignObject") label ??= { depth: open.length, attributes, lines: [""] };
        if (BREAKS_LINE.test(name) || (name === "tspan" && (attributes.x || attributes.dy))) label?.lines.push("");
        const link = /^(image|feImage|use|img)$/.test(name) &&
          (attributes.href ?? attributes["xlink:href"] ?? attributes.src);
        if (link && (name === "img" || !DRAWABLE.test(link))) found.links.push(link.replace(/^(data:[^;,]*).*/s, "$1"));
        open.push(name);
      },
      ontext(text) {
        if (label && !UNSEEN.test(open.at(-1)!)) label.lines[label.lines.length - 1] += text;
      },
      onclosetag() {
        const name = open.pop()!;
        if (BREAKS_LINE.test(name)) label?.lines.push("");
        if (label?.depth !== open.length) return;
        const { attributes } = label;
        const lines = label.lines.map(squeezed).filter(Boolean);
        label = undefined;
        const hasFallback = open.at(-1) === "switch";
        if (name === "text") lines.forEach((line) => found.texts.push(line));
        else if (lines.length) found.htmlLabels.push({ lines, attributes, end: parser.endIndex + 1, hasFallback });
      },
    },
    { xmlMode: true },
  );
  parser.end(svg);
  return found;
}
