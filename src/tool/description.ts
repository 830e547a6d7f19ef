import type { ReadInput } from "./input.ts";
import { MAX_PICTURES, MAX_WHOLE_PDF_PAGES } from "../base/limits.ts";
import type { Settings } from "./options.ts";
import { byteSize } from "../base/quote.ts";

/** What each argument means, and what a wrong one should have been. */
export const FIELDS: Record<keyof ReadInput, { description: string; expected: string }> = {
  file_path: {
    description: "Absolute path of the file, or a tool-output:/// URI from an earlier result.",
    expected: "an absolute path or a tool-output:/// URI",
  },
  offset: {
    description: "First line to read, counted from 1 (for a notebook, first cell). Omit it to start at the top.",
    expected: "a whole number, 1 for the first line; omit it to start at the top",
  },
  limit: {
    description: "Number of lines to read (for a notebook, cells). Omit it to get a full page.",
    expected: "a whole number of 1 or more; omit it to get a full page",
  },
  pages: {
    description: `PDF only: pages such as "3", "1-5" or "1-3,7", at most ${MAX_PICTURES}.`,
    expected: `page numbers from 1, such as "3", "1-5" or "1-3,7"`,
  },
  tail: {
    description: "Read the last N lines (for a notebook, cells), in place of offset.",
    expected: "a whole number of 1 or more",
  },
  encoding: {
    description: `Decode text from this encoding, such as "utf-8", "windows-1252" or "shift_jis".`,
    expected: `the name of an encoding, such as "windows-1252"`,
  },
  region: {
    description: "Zoom into this part of an image or of one PDF page, in fractions from the top left.",
    expected: `fractions from 0 to 1 that enclose some of the picture, such as {"x":0,"y":0,"width":0.5,"height":0.5}`,
  },
  view: {
    description: `"text" gives a PDF's text layer, or the source of an SVG or a notebook.`,
    expected: `"text", or omitted`,
  },
};

export function describeTool({ limits, overflow, model, dedupe, extended }: Settings, hasMedia: boolean): string {
  const caps = overflow === "page"
    ? `A result holds up to ${limits.maxLines} lines (or limit), ${byteSize(limits.maxPageBytes)} and ` +
      `${limits.maxTokens} tokens.`
    : `A result holds up to ${limits.maxLines} lines (or limit). Output over ${limits.maxTokens} tokens is refused, ` +
      `and a file over ${byteSize(limits.maxFileBytes)} needs offset or limit.`;
  return [
    "Reads a file. Give an absolute file_path; to list a directory, use ls instead.",
    `Text comes with line numbers, as cat -n prints it. The number and the tab are not part of the line. ${caps}`,
    "When more remains, the result names a tool-output:/// URI. Pass it as file_path to continue; it works once.",
    hasMedia &&
    (model.images
      ? `PNG, JPEG, GIF, WebP and SVG files come as a picture of at most ${limits.maxImageEdge} pixels a side.`
      : "For an image you get its format and size only."),
    hasMedia && `A PDF of more than ${MAX_WHOLE_PDF_PAGES} pages needs pages, at most ${MAX_PICTURES} a call.`,
    "A Jupyter notebook comes as cells with their outputs; offset and limit count cells.",
    extended && `tail reads the end of a file, region zooms into a picture, and view "text" gives a PDF's text.`,
    dedupe && "Reading the same unchanged lines again gives a short note in their place.",
    "You may analyse and explain code that looks malicious, but do not improve or extend it.",
  ].filter(Boolean).map((line, index) => index ? `- ${line}` : line).join("\n");
}
