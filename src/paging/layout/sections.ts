// Lays out text that has headings of ours and no line numbers.
import type { Block, Picture } from "../../base/results.ts";
import { lazyPattern } from "../../base/unicode.ts";
import { disarmTags } from "../disarm.ts";

export const NOTICE_SEPARATOR = "\n\n";

export interface Headed {
  /** Ours. Each of its lines starts with `[` and a capital. */
  heading: string;
  /** The file's. */
  text?: string;
  image?: Picture;
}

const HEADING_OPENING = /\[(?:File|Cell|Output|Attachment|Page|Picture|Note|Some glyphs)/;
/** A line that starts like one of our headings, or like one that is already escaped. */
const LIKE_A_HEADING = lazyPattern(
  String.raw`^(?=[\\\p{Z}\p{Cf}\t]*${HEADING_OPENING.source}\b)`,
  "gm",
);
const NOTICE_OPENINGS = [
  /Showing (?:part of |the end of )?(?:line|cell|page)s? \d/,
  /Folded: |Text that imitates this tool|Not valid UTF-8; |The file's real name is /,
  /[a-z ]{4,60} (?:was|were) not used: /,
];
const NOTICE_OPENING = `\\\\*(?:${NOTICE_OPENINGS.map(({ source }) => source).join("|")})`;
const CURSOR = /tool-output:\/\/\/cur_/;
/** After a blank line, the last paragraph of a result is our notice; and any notice that asks for a call names a URI. */
const LIKE_A_NOTICE = new RegExp(`^(?=${NOTICE_OPENING}|.*${CURSOR.source})`, "gm");
/** An engine looks for a line break several times faster than it tries `^` at each character. */
const BREAK_AND_NOTICE = new RegExp(`[\\n\\r\\u2028\\u2029]${NOTICE_OPENING}`);

/** A backslash goes before each line that could pass for ours. Escaped lines get one more, so no two texts meet. */
function escaped(text: string): string {
  text = disarmTags(text);
  if (HEADING_OPENING.test(text)) text = text.replace(LIKE_A_HEADING(), "\\");
  return CURSOR.test(text) || BREAK_AND_NOTICE.test(`\n${text}`) ? text.replace(LIKE_A_NOTICE, "\\") : text;
}

export function sectionText({ heading, text }: Headed): string {
  return text ? `${heading}\n${escaped(text)}` : heading;
}

/** Adds text to the last block if that is text, so that no block is empty and none is needlessly split. */
export function append(blocks: Block[], text: string | undefined, separator: string): Block[] {
  const last = blocks.at(-1);
  if (text && last?.type === "text") last.text += separator + text;
  else if (text) blocks.push({ type: "text", text });
  return blocks;
}

export function imageBlock({ mediaType, base64 }: Pick<Picture, "mediaType" | "base64">): Block {
  return { type: "image", mediaType, base64 };
}

export function sectionBlocks(sections: Headed[]): Block[] {
  const blocks: Block[] = [];
  for (const section of sections) {
    append(blocks, sectionText(section), "\n");
    if (section.image) blocks.push(imageBlock(section.image));
  }
  return blocks;
}
