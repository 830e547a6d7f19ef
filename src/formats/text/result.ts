// What a page of text says of itself.
import type { TextResult } from "../../base/results.ts";
import { fromUtf8 } from "../../base/utf8.ts";
import { noticeOf, type Outcome, type Reading } from "../../format/reading.ts";
import type { Charset } from "../../paging/charset.ts";
import { invisibleIn } from "../../paging/invisible.ts";
import * as notices from "../../paging/notices.ts";
import type { Excerpt } from "../../paging/numbered.ts";
import type { Gathered } from "./gather.ts";

/** The UTF-8 that a page is cut from. */
export interface PageText {
  charset: Charset;
  bytes: Uint8Array;
  /** Absent if `bytes` are the file's own. */
  gathered?: Gathered;
  /** How many characters of the gathered text come before `bytes`. */
  skipped: number;
  mayHaveInvisible: boolean;
}

const lenient = new TextDecoder("utf-8", { ignoreBOM: true });

/** The offset in the gathered text of an offset in `bytes`. */
export function gatheredOffset({ bytes, skipped }: PageText, offset: number): number {
  return skipped + lenient.decode(bytes.subarray(0, offset)).length;
}

function lineEndingOf({ cr }: Charset, { feeds, crlfs }: Excerpt): TextResult["lineEnding"] {
  return feeds === 0 ? "none" : cr ? "cr" : crlfs === 0 ? "lf" : crlfs === feeds ? "crlf" : "mixed";
}

const LINE_ENDINGS: Partial<Record<TextResult["lineEnding"], string>> = {
  cr: "Lines end in CR.",
  crlf: "Lines end in CRLF.",
  mixed: "Some lines end in CRLF, and others in LF.",
};

/** All that the notice says but where the page lies in the file. */
export function remarksOn(
  { settings: { extended } }: Reading,
  text: PageText,
  excerpt: Excerpt,
): (string | false | undefined)[] {
  const { gathered, charset } = text;
  const shown = (): string => lenient.decode(excerpt.body);
  const remarks = [LINE_ENDINGS[lineEndingOf(charset, excerpt)], text.mayHaveInvisible && invisibleIn(shown())];
  if (!gathered) return remarks;
  const { encoding: { name, guessed }, lossy, kindsBetween } = gathered;
  const folded = kindsBetween(0, Infinity).length > 0 &&
    kindsBetween(
      gatheredOffset(text, excerpt.start),
      gatheredOffset(text, excerpt.end) - (excerpt.feeds < excerpt.rows ? 0 : 1),
    );
  return [
    guessed && notices.guessedEncoding(name, extended),
    name === "iso-2022-jp" && "Decoded as ISO-2022-JP.",
    lossy && shown().includes("\ufffd") && notices.undecodable(name),
    folded && notices.folded(folded, extended ? `view "raw"` : undefined),
    ...remarks,
  ];
}

export function textOutcome(
  { source, settings, lines }: Reading,
  { charset, gathered }: PageText,
  excerpt: Excerpt & { notice?: string },
  { totalLines, reachesTheEnd }: { totalLines: number | null; reachesTheEnd: boolean },
): Outcome | undefined {
  const { body, firstLine, rows, feeds, notice } = excerpt;
  const content = fromUtf8(body);
  if (content === undefined) return undefined;
  return {
    result: {
      type: "text",
      filePath: source.name,
      content,
      startLine: firstLine,
      numLines: rows,
      totalLines,
      encoding: gathered?.encoding.name ?? "utf-8",
      lineEnding: lineEndingOf(charset, excerpt),
      bom: charset.bom > 0,
      finalNewline: reachesTheEnd ? feeds === rows : null,
      notice,
    },
    repeat: settings.dedupe
      ? { range: `lines ${firstLine} ${rows}`, digest: lines.digest(body), inVersion1: () => lines.hashText(content) }
      : undefined,
  };
}

/** A text result with no lines, whose notice says why. */
export function noLines(reading: Reading, notice: string, facts: Partial<TextResult> = {}): Outcome {
  const blank = {
    content: "",
    startLine: 1,
    numLines: 0,
    totalLines: 0,
    encoding: "utf-8",
    lineEnding: "none",
  } as const;
  const filePath = reading.source.name;
  return {
    result: {
      type: "text",
      filePath,
      ...blank,
      bom: false,
      finalNewline: null,
      ...facts,
      notice: noticeOf(reading, notice),
    },
  };
}
