// One PDFium instance, and a document open in it.
import { init } from "@embedpdf/pdfium";
import { codec, emscriptenOptions } from "../../jobs/codecs.ts";
import type { JobContext } from "../../jobs/job.ts";
import { ReadError } from "../../base/errors.ts";
import { instantiate } from "../../kernels/wasm.ts";
import * as failures from "./wording.ts";
import { fontData, mapFont, readBlock, serving, shouldPause } from "./callbacks.ts";

/** PDFium's C functions, where every argument and result is a number. */
export type Api = Record<
  `${"FPDF" | "FORM" | "PDFiumExt"}${string}` | "malloc" | "free",
  (...args: number[]) => number
>;

export interface Pdf {
  api: Api;
  document: number;
  pageCount: number;
  /** An IFSDK_PAUSE structure, through which drawing is stopped. */
  pause: number;
  view(at: number, length: number): Uint8Array;
  /** The text that `fill` writes as UTF-16 into a buffer with room for `units` and a terminator. */
  text(units: number, fill: (buffer: number) => void): string;
}

const PASSWORD_ERROR = 4;
const SECURITY_ERROR = 5;
const utf16 = new TextDecoder("utf-16le");

const loadPdfium = codec(async (codecs) => {
  const [module, fonts] = await Promise.all([codecs.module("@embedpdf/pdfium/pdfium.wasm"), codecs.fonts()]);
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
  return { memory, api, view, fonts, struct, pause, reader };
});

/** Opens the job's input for the length of `use`. Nothing is closed after a throw, as the instance is replaced. */
export async function withPdf<T>(job: JobContext, use: (pdf: Pdf) => T): Promise<T> {
  const { api, view, fonts, struct, pause, reader } = await loadPdfium(job.codecs);
  function text(units: number, fill: (buffer: number) => void): string {
    const buffer = api.malloc(units * 2 + 2);
    view(buffer, units * 2 + 2).fill(0);
    fill(buffer);
    const decoded = utf16.decode(view(buffer, units * 2));
    api.free(buffer);
    return decoded.replaceAll("\0", "");
  }

  function open(): T {
    const access = struct(job.size, reader, 0);
    const document = api.FPDF_LoadCustomDocument(access, 0);
    if (!document && [PASSWORD_ERROR, SECURITY_ERROR].includes(api.FPDF_GetLastError())) throw failures.pdfPassword();
    const pageCount = document && api.FPDF_GetPageCount(document);
    if (pageCount < 1) throw failures.invalidPdf();
    const result = use({ api, document, pageCount, pause, view, text });
    api.FPDF_CloseDocument(document);
    api.free(access);
    return result;
  }

  try {
    return serving({ job, fonts, view }, open);
  } catch (error) {
    job.checkpoint();
    throw error instanceof ReadError ? error : Object.assign(failures.invalidPdf(), { cause: error });
  }
}

export function withPage<T>({ api, document }: Pdf, number: number, use: (page: number) => T): T {
  const page = api.FPDF_LoadPage(document, number - 1);
  if (!page) throw failures.invalidPdf(number);
  const result = use(page);
  api.FPDF_ClosePage(page);
  return result;
}
