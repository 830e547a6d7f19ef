// The one step that decides a file's format. Readers other than text's load on first use.
import { LRUCache } from "lru-cache";
import { isRanged } from "../tool/input.ts";
import { perTool, type Reader, type Reading } from "../format/reading.ts";
import * as failures from "../base/failures.ts";
import { type Charset, isUtf8Before, UTF8 } from "../paging/charset.ts";
import { readText } from "./text/read.ts";

const SNIFFED_BYTES = 8192;
/** Viewers look this far for a PDF's header. */
const PDF_HEADER_BYTES = 1024;

const lenient = new TextDecoder();
/** The detector takes milliseconds, many times what the read does. */
const guesses = perTool(() => new LRUCache<string, Charset>({ max: 256 }));

/** Text may mention the header, so anything but space before it counts only in a file named as a PDF. */
function isPdf(start: string, extension: string, plainText: boolean): boolean {
  return /^\s*%PDF-\d/.test(start) || (extension === "pdf" && !plainText && /%PDF-\d/.test(start));
}

/** The encoding of a file whose start is not plain UTF-8, or for which the call names one. */
async function charsetOf({ source, input, settings }: Reading, extension: string, hasNul: boolean): Promise<Charset> {
  const { charsetOfBom, encodingNamed, guessCharset, isWide } = await import("../paging/detect.ts");
  const marked = charsetOfBom(source.head);
  if (input.encoding) {
    const name = encodingNamed(input.encoding);
    const agrees = marked && (marked.name === name || (isWide(marked.name) && /^utf-?16$/i.test(input.encoding)));
    return agrees ? marked : { ...UTF8, name, always: true };
  }
  if (marked) return marked;

  const known = hasNul && (await import("./signatures.ts")).unsupportedFormatOf(source.head, extension);
  if (known) throw failures.unsupportedFormat(source.name, known.name, known.family);
  const preferred = settings.encoding && encodingNamed(settings.encoding);
  if (preferred && (!hasNul || isWide(preferred))) return { ...UTF8, name: preferred, always: isWide(preferred) };

  const { cacheKey } = source;
  const guess = cacheKey && guesses(settings).get(cacheKey) || await guessCharset(source.head, true);
  if (!guess) throw failures.binary(source.name);
  if (cacheKey) guesses(settings).set(cacheKey, guess);
  return guess;
}

async function readerOfText(reading: Reading, extension: string, charset: Charset): Promise<Reader> {
  const { input, settings, source, media } = reading;
  const structured = input.view !== "text" && source.file.size > charset.bom;
  if (structured && extension === "ipynb") {
    const { readNotebook } = await import("./notebook/read.ts");
    return (reading) => readNotebook(reading, charset);
  }
  if (structured && extension === "svg" && !isRanged(input) && settings.model.images && media.available) {
    const { readSvg } = await import("./image/read.ts");
    return (reading) => readSvg(reading, charset);
  }
  return (reading) => readText(reading, charset);
}

export async function chooseReader(reading: Reading): Promise<Reader> {
  const { source: { head, name }, input, resume } = reading;
  const place = resume?.place;
  if (place?.format === "text") return (reading) => readText(reading, place.charset);
  if (place?.format === "notebook") {
    return readerOfText({ ...reading, input: { file_path: name } }, "ipynb", place.charset);
  }

  const extension = /\.(\w+)$/.exec(name)?.[1].toLowerCase() ?? "";
  const hasNul = head.subarray(0, SNIFFED_BYTES).includes(0);
  const plainText = !hasNul && isUtf8Before(head, SNIFFED_BYTES);
  if (place?.format === "pdf" || isPdf(lenient.decode(head.subarray(0, PDF_HEADER_BYTES)), extension, plainText)) {
    return (await import("./pdf/read.ts")).readPdf;
  }

  const utf8Bom = head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf;
  if (plainText && !input.encoding) {
    return readerOfText(reading, extension, utf8Bom ? { ...UTF8, bom: 3, always: true } : UTF8);
  }

  const format = !plainText && (await import("./signatures.ts")).rasterFormatOf(head);
  if (format) {
    const { readImage } = await import("./image/read.ts");
    return (reading) => readImage(reading, format);
  }
  return readerOfText(reading, extension, await charsetOf(reading, extension, hasNul));
}
