import { ANCHOR_BYTES, readRange } from "../../files/source.ts";
import type { PlaceIn } from "../../state/records.ts";
import { isRanged } from "../../tool/input.ts";
import { MIB } from "../../base/limits.ts";
import { noticeOf, type Page, type Reading } from "../../format/reading.ts";
import type { TextResult } from "../../base/results.ts";
import { MAX_TOKEN_BYTES } from "../../kernels/tokens.ts";
import { fromUtf8 } from "../../base/utf8.ts";
import * as failures from "../../base/failures.ts";
import * as notices from "../../paging/notices.ts";
import { type Charset, decoderFor, isSurelyUtf8, UTF8 } from "../../paging/charset.ts";
import { cutText, type Draft } from "./cut.ts";
import { newlineOf } from "../../kernels/lines.ts";
import { type Allocate, withScratch } from "../../base/scratch.ts";
import { type LineFinder, lineFinder } from "./seek.ts";

/** Up to these sizes, a file is scanned to its end just to report its line count. */
const COUNTED_BYTES = 64 * MIB;
const COUNTED_REMOTE_BYTES = MIB / 2;
const FIRST_WINDOW_BYTES = 80 * 1024;
const MIN_ROW_BYTES = "     1\t\n".length;

/** One page's starting point. */
interface Start {
  line: number;
  byte: number;
  /** The file's line count, if it is known or cheap. */
  total(): Promise<number | null>;
}

interface Cut extends Draft {
  content: string;
  notice?: string;
  encoding: string;
  charset: Charset;
}

function anchorOf({ source, lines }: Reading, byte: number, before: Uint8Array): string {
  return `${lines.hash(source.head.subarray(0, Math.min(byte, ANCHOR_BYTES)))}-${lines.hash(before)}`;
}

function totalFor({ source: { file }, resume }: Reading, finder: LineFinder): Start["total"] {
  const unchanged = resume?.version === file.version && resume.size === file.size;
  const carried = unchanged ? (resume.place as PlaceIn<"text">).totalLines : undefined;
  const cheap = file.size <= (file.remote ? COUNTED_REMOTE_BYTES : COUNTED_BYTES);
  return async () => carried ?? finder.knownTotal() ?? (cheap ? await finder.total() : null);
}

/** The encoding for a page that turns out not to be UTF-8, in a file that began as UTF-8. */
async function lateCharset({ settings }: Reading, window: Uint8Array): Promise<Charset> {
  const { encodingNamed, guessCharset, isWide } = await import("../../paging/detect.ts");
  const name = settings.encoding && encodingNamed(settings.encoding);
  return name && !isWide(name) ? { ...UTF8, name } : await guessCharset(window, false) ?? UTF8;
}

/** Cuts a page from the window: as UTF-8 if that is what it is, and else in the file's other encoding. */
async function cutPage(
  reading: Reading,
  start: Start,
  window: Uint8Array,
  charset: Charset,
  allocate: Allocate,
): Promise<Cut> {
  const { lines, budget, settings, source, cursor } = reading;
  const cutAs = async (used: Charset, decode: boolean): Promise<Draft & { notice?: string }> =>
    cutText(window, {
      lines,
      budget,
      newline: newlineOf(used.name),
      decoder: decode ? await decoderFor(used.name) : undefined,
      firstLine: start.line,
      allocate,
      async noticeFor({ end, rows, feeds, lossy }) {
        const shown = { unit: "line" as const, first: start.line, last: start.line + rows - 1, cut: feeds < rows };
        return noticeOf(
          reading,
          used.guessed && notices.guessedEncoding(used.name, settings.extended),
          lossy && notices.undecodable(used.name),
          start.byte + end < source.file.size && notices.moreRemains({ ...shown, total: await start.total() }, cursor),
        );
      },
    });

  // The window may end inside a character, unless the file or a line ends there.
  const whole = window.length - (start.byte + window.length === source.file.size || window.at(-1) === 10 ? 0 : 1);
  if (charset.name === "utf-8" || (!charset.always && isSurelyUtf8(window, whole))) {
    const draft = await cutAs(UTF8, false);
    const content = fromUtf8(draft.body);
    const encoding = content?.length === draft.body.length ? charset.name : "utf-8";
    if (content !== undefined) return { ...draft, content, encoding, charset };
    if (!charset.always) charset = await lateCharset(reading, window);
  }
  const draft = await cutAs(charset, true);
  return { ...draft, content: fromUtf8(draft.body)!, encoding: charset.name, charset };
}

function lineEnding({ feeds, crlfs }: Draft): TextResult["lineEnding"] {
  return feeds === 0 ? "none" : crlfs === 0 ? "lf" : crlfs === feeds ? "crlf" : "mixed";
}

async function readPage(reading: Reading, start: Start, charset: Charset, allocate: Allocate): Promise<Page> {
  const { source, lines, input, settings, budget, resume } = reading;
  const { file } = source;
  const newline = newlineOf(charset.name);
  const limit = Math.min(input.limit ?? input.tail ?? settings.limits.maxLines, budget.maxBytes / MIN_ROW_BYTES + 2);
  const lead = Math.min(start.byte, ANCHOR_BYTES);

  for (let size = Math.min(budget.maxBytes, FIRST_WINDOW_BYTES) * newline.width;; size *= 4) {
    const fetched = await readRange(source, start.byte - lead, start.byte + size, allocate);
    if (resume && anchorOf(reading, start.byte, fetched.subarray(0, lead)) !== resume.place.anchor) {
      throw failures.changedSinceCursor(resume);
    }
    const available = fetched.subarray(lead);
    const window = available.subarray(0, lines.skip(available, newline, Math.floor(limit)));
    const cut = await cutPage(reading, start, window, charset, allocate);
    const byte = start.byte + cut.end;
    const more = byte < file.size;
    if (more && cut.end === available.length) continue;

    const inside = cut.feeds < cut.rows;
    if (settings.overflow === "error" && cut.end < window.length && !inside) {
      throw failures.tooManyTokens(budget.maxTokens, cut.rows);
    }
    const totalLines = more ? await start.total() : start.line + cut.rows - 1;
    const before = fetched.subarray(lead + cut.end - Math.min(byte, ANCHOR_BYTES), lead + cut.end);
    return {
      result: {
        type: "text",
        filePath: source.name,
        content: cut.content,
        startLine: start.line,
        numLines: cut.rows,
        totalLines,
        encoding: cut.encoding,
        lineEnding: lineEnding(cut),
        notice: cut.notice,
      },
      repeat: settings.dedupe ? { range: `lines ${start.line} ${cut.rows}`, digest: lines.hash(cut.body) } : undefined,
      next: !more ? undefined : {
        format: "text",
        offset: start.line + cut.feeds,
        inside,
        anchor: anchorOf(reading, byte, before),
        byte,
        charset: cut.charset,
        totalLines: file.settled ? totalLines ?? undefined : undefined,
      },
    };
  }
}

/** A text result with no lines, whose notice says why. */
export function noLines(reading: Reading, notice: string, facts: Partial<TextResult> = {}): Page {
  const blank = {
    content: "",
    startLine: 1,
    numLines: 0,
    totalLines: 0,
    encoding: "utf-8",
    lineEnding: "none",
  } as const;
  return {
    result: { type: "text", filePath: reading.source.name, ...blank, ...facts, notice: noticeOf(reading, notice) },
  };
}

export async function readText(reading: Reading, charset: Charset): Promise<Page> {
  const { source, input, resume, settings: { overflow, limits } } = reading;
  if (overflow === "error") {
    if (!resume && !isRanged(input) && source.file.size > limits.maxFileBytes) {
      throw failures.needsRange(source.name, source.file.size, limits.maxFileBytes);
    }
    // The token cap alone applies, and no text within it is longer than this.
    reading = { ...reading, budget: { ...reading.budget, maxBytes: limits.maxTokens * MAX_TOKEN_BYTES } };
  }

  const finder = lineFinder(reading, charset);
  const total = totalFor(reading, finder);
  const readFrom = (line: number, byte: number): Promise<Page> =>
    withScratch((allocate) => readPage(reading, { line, byte, total }, charset, allocate));
  if (resume?.place.format === "text") {
    if (resume.place.byte >= source.file.size) throw failures.changedSinceCursor(resume);
    return readFrom(resume.place.offset, resume.place.byte);
  }

  const line = Math.max(1, input.tail ? await finder.total() - input.tail + 1 : input.offset ?? 1);
  const byte = await finder.find(line);
  if (byte !== undefined) return readFrom(line, byte);
  const totalLines = await finder.total();
  const notice = totalLines ? notices.pastTheEnd("line", line, totalLines) : notices.emptyFile();
  return noLines(reading, notice, { startLine: line, totalLines, encoding: charset.name });
}
