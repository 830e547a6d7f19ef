// Text boxes, comments, headers and footers, which follow the body in the file's one run of text.
import { TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { type Block, commentLabel, labelled } from "../markdown/blocks.ts";
import { Margins } from "../markdown/margins.ts";
import { Paragraph, PLAIN } from "../markdown/paragraph.ts";
import { itemsOf, u16, u32, type WordFile } from "./header.ts";

/** In the order of the text, and of their lengths in the header. */
const STORIES = ["body", "footnotes", "margins", "macros", "comments", "endnotes", "boxes", "marginBoxes"] as const;
const LENGTHS_AT = 0x4c;
const ONE_BYTE_TEXT = 0x40000000;
const COMMENT_MARK = "\x05";
const COMMENT_RECORD = { size: 30, author: 20 };
const FIELD = { start: "\x13", result: "\x14", end: "\x15" };

const narrow = new TextDecoder("windows-1252");
const wide = new TextDecoder("utf-16le");

export function sideStories(file: WordFile): Block[] {
  function story(name: typeof STORIES[number]): string {
    const lengths = STORIES.slice(0, STORIES.indexOf(name) + 1).map((_, index) =>
      u32(file.main, LENGTHS_AT + 4 * index)
    );
    const end = lengths.reduce((sum, length) => sum + length);
    return textBetween(file, end - lengths.at(-1)!, end);
  }
  const authors = commentAuthors(file);
  const comments = story("comments").split(COMMENT_MARK).slice(1);
  const margins = new Margins();
  return [
    ...labelled("[text boxes]", linesOf(story("boxes"))),
    ...comments.flatMap((text, index) => labelled(commentLabel({ author: authors[index] }), linesOf(text))),
    ...linesOf(story("margins") + story("marginBoxes")).flatMap((line) => margins.once("header or footer", [line])),
  ];
}

/** The text lies in pieces, each in an encoding of its own. */
function textBetween(file: WordFile, start: number, end: number): string {
  const clx = file.table("clx");
  let at = 0;
  while (clx[at] === 1) at += 3 + u16(clx, at + 1);
  let text = "";
  for (const { from, to, item } of itemsOf(clx.subarray(at + 5, at + 5 + u32(clx, at + 1)), 8)) {
    const [first, last] = [Math.max(start, from) - from, Math.min(end, to) - from];
    if (first >= last || text.length > file.main.length) continue;
    const place = u32(item, 2);
    const [decoder, width, offset] = place & ONE_BYTE_TEXT
      ? [narrow, 1, (place - ONE_BYTE_TEXT) / 2]
      : [wide, 2, place];
    text += decoder.decode(file.main.subarray(offset + first * width, offset + last * width));
  }
  return text;
}

function commentAuthors(file: WordFile): (string | undefined)[] {
  const table = file.table("grpXstAtnOwners");
  const names: string[] = [];
  for (let at = 0; at < table.length; at += 2 + 2 * u16(table, at)) {
    names.push(wide.decode(table.subarray(at + 2, at + 2 + 2 * u16(table, at))));
  }
  return [...itemsOf(file.table("plcfandRef"), COMMENT_RECORD.size)].map(({ item }) =>
    names[u16(item, COMMENT_RECORD.author)]
  );
}

/** Plain lines, without the instructions of fields or the marks of pictures. */
function linesOf(text: string): Block[] {
  const paragraph = new Paragraph();
  let instructing = false;
  // deno-lint-ignore no-control-regex
  for (const part of text.replaceAll("\x07", "\t").replaceAll("\x1e", "-").split(/([\0-\x08\x0e-\x1f])/)) {
    if (part === FIELD.start) instructing = true;
    else if (part === FIELD.result || part === FIELD.end) instructing = false;
    else if (!instructing && (part.length > 1 || part >= " " || /\s/.test(part))) paragraph.add(part, PLAIN);
  }
  return paragraph.blocks();
}
