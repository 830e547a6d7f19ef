// One PDFium instance, and a document open in it.
import { init } from "@embedpdf/pdfium";
import { codec, emscriptenOptions } from "../../../jobs/codecs.ts";
import type { JobContext } from "../../../jobs/job.ts";
import { utf8 } from "../../../base/utf8.ts";
import { instantiate } from "../../../kernels/wasm.ts";
import { PDFIUM, type Unlocking } from "../jobs.ts";
import * as failures from "../wording.ts";
import { fontData, mapFont, readBlock, serving, shouldPause } from "./callbacks.ts";

/** PDFium's C functions, where every argument and result is a number. */
export type Api = Record<
  `${"FPDF" | "FORM" | "PDFiumExt"}${string}` | "malloc" | "free",
  (...args: number[]) => number
>;

type Filler = (buffer: number, size: number) => number;

export interface Pdf {
  api: Api;
  document: number;
  pageCount: number;
  /** An IFSDK_PAUSE structure, through which drawing is stopped. */
  pause: number;
  /** Room for the numbers that a call gives back. */
  out: number;
  /** `out`, as it is until PDFium next takes memory. */
  results(): DataView;
  view(at: number, length: number): Uint8Array;
  /** The bytes from a function that fills a buffer and returns the size that it needs. */
  bytes(fill: Filler): Uint8Array;
  /** The same, for UTF-16. */
  text(fill: Filler): string;
  /** Up to `most` bytes of the file, from before the stream of this length that PDFium read last. */
  bytesBefore(streamLength: number, most: number): Uint8Array;
  /** Every call into PDFium is made inside one, and nothing in it waits. */
  step<T>(work: () => T): T;
}

const PASSWORD_ERROR = 4;
const SECURITY_ERROR = 5;
const OUT_BYTES = 64;
const utf16 = new TextDecoder("utf-16le");

const loadPdfium = codec(async (codecs) => {
  const [module, fonts] = await Promise.all([codecs.module(PDFIUM), codecs.fonts()]);
  let exports!: WebAssembly.Exports;
  await init(emscriptenOptions(module, (instance) => exports = instance.exports, ({ env }) => {
    // Parsing has no pause callback, but a page that takes long to parse keeps asking for memory.
    const grow = env.emscripten_resize_heap as (size: number) => boolean;
    env.emscripten_resize_heap = (size: number) => (shouldPause(), grow(size));
  }));
  const api = exports as unknown as Api;
  const memory = exports.memory as WebAssembly.Memory;
  const view = (at: number, length: number): Uint8Array => new Uint8Array(memory.buffer, at >>> 0, length >>> 0);

  const callbacks = await instantiate<Record<string, () => number>>(codecs, "callbacks", {
    readBlock,
    shouldPause,
    mapFont,
    fontData,
  });
  const table = exports.__indirect_function_table as WebAssembly.Table;
  function pointerTo(name: string): number {
    const index = table.grow(1);
    table.set(index, callbacks[name]);
    return index;
  }
  function struct(...words: number[]): number {
    const at = api.malloc(words.length * 4);
    new Uint32Array(memory.buffer, at, words.length).set(words);
    return at;
  }

  api.PDFiumExt_Init();
  api.FPDF_SetSystemFontInfo(struct(1, 0, 0, pointerTo("onMapFont"), 0, pointerTo("onFontData"), 0, 0, 0));
  const [pause, reader] = [struct(1, pointerTo("onShouldPause"), 0), pointerTo("onReadBlock")];
  const out = api.malloc(OUT_BYTES) >>> 0;
  let outBytes: Uint8Array = new Uint8Array();
  let outView: DataView;
  function results(): DataView {
    // Growth empties every view, which is far quicker to test than the memory's buffer is to fetch.
    if (outBytes.length === 0) [outBytes, outView] = [view(out, OUT_BYTES), new DataView(memory.buffer, out)];
    return outView;
  }
  return { memory, api, view, fonts, struct, pause, reader, out, results };
});

/** PDFium traps, or runs out of stack, on some damaged files. Any other exception is not the file's doing. */
const isTrap = (error: unknown): boolean =>
  error instanceof WebAssembly.RuntimeError || (error instanceof RangeError && /stack/i.test(error.message));

/** Opens the job's input for the length of `use`. Nothing is closed after a throw, as the instance is replaced. */
export async function withPdf<T>(
  job: JobContext,
  { password = "" }: Unlocking,
  use: (pdf: Pdf) => T | Promise<T>,
): Promise<T> {
  const { api, view, fonts, struct, pause, reader, out, results } = await loadPdfium(job.codecs);
  function bytes(fill: Filler): Uint8Array {
    const size = fill(0, 0) >>> 0;
    const buffer = size && api.malloc(size);
    if (!buffer) return new Uint8Array();
    fill(buffer, size);
    const copy = view(buffer, size).slice();
    api.free(buffer);
    return copy;
  }
  const text = (fill: Filler): string => utf16.decode(bytes(fill)).replaceAll("\0", "");

  function load(access: number): number {
    const secret = utf8(`${password}\0`);
    const at = api.malloc(secret.length);
    view(at, secret.length).set(secret);
    const document = api.FPDF_LoadCustomDocument(access, at);
    api.free(at);
    return document;
  }

  const positions = new Map<number, number>();
  function bytesBefore(streamLength: number, most: number): Uint8Array {
    const end = positions.get(streamLength) ?? 0;
    return job.read(Math.max(0, end - most), end);
  }

  function step<Result>(work: () => Result): Result {
    try {
      return serving({ job, fonts, view, positions }, work);
    } catch (error) {
      job.checkpoint();
      throw isTrap(error) ? Object.assign(failures.invalidPdf(), { cause: error }) : error;
    }
  }

  const access = struct(job.size, reader, 0);
  const document = step(() => load(access));
  if (!document && [PASSWORD_ERROR, SECURITY_ERROR].includes(api.FPDF_GetLastError())) throw failures.pdfPassword();
  const pageCount = document && step(() => api.FPDF_GetPageCount(document));
  if (pageCount < 1) throw failures.invalidPdf();
  const result = await use({ api, document, pageCount, pause, out, results, view, bytes, text, bytesBefore, step });
  step(() => api.FPDF_CloseDocument(document));
  api.free(access);
  return result;
}

/** `undefined` if the page is too damaged to load. */
export function withPage<T>({ api, document }: Pdf, number: number, use: (page: number) => T): T | undefined {
  const page = api.FPDF_LoadPage(document, number - 1);
  if (!page) return undefined;
  const result = use(page);
  api.FPDF_ClosePage(page);
  return result;
}

/** The first `count` floats that the last call gave back. */
export function floatsOut({ results }: Pdf, count: number): number[] {
  const view = results();
  const floats: number[] = [];
  for (let index = 0; index < count; index++) floats.push(view.getFloat32(index * 4, true));
  return floats;
}

/** Puts a dictionary's key in `out`, for the next call. */
export function keyAt({ view, out }: Pdf, key: string): number {
  view(out, key.length + 1).set(utf8(`${key}\0`));
  return out;
}
