// One PDFium instance, and the callbacks through which it reads the file, finds fonts and is told to stop.
import { init } from "@embedpdf/pdfium";
import { codec, emscriptenOptions } from "../../media/instances.ts";
import type { JobContext } from "../../media/jobs.ts";
import { ReadError } from "../../tool/errors.ts";
import { instantiate } from "../../tool/wasm.ts";
import * as failures from "../../tool/wording/failures.ts";
import { fontFor } from "./fonts.ts";

/** PDFium's C functions, where every argument and result is a number. */
export type Api = Record<
  `${"FPDF" | "FORM" | "PDFiumExt"}${string}` | "malloc" | "free",
  (...args: number[]) => number
>;

export interface Pdf {
  api: Api;
  document: number;
  pageCount: number;
  /** An IFSDK_PAUSE structure. It never pauses, but unwinds the drawing when the job must stop. */
  pause: number;
  view(at: number, length: number): Uint8Array;
  /** The text that `fill` writes as UTF-16 into a buffer with room for `units` and a terminator. */
  text(units: number, fill: (buffer: number) => void): string;
}

const PASSWORD_ERROR = 4;
const SECURITY_ERROR = 5;
const utf16 = new TextDecoder("utf-16le");

const loadPdfium = codec(async (assets) => {
  const [module, fonts] = await Promise.all([assets.module("pdfium"), assets.extraFonts()]);
  const state: { job?: JobContext } = {};
  let exports!: WebAssembly.Exports;
  await init(emscriptenOptions(module, (instance) => exports = instance.exports, ({ env }) => {
    // Parsing has no pause callback, but a page that takes long to parse keeps asking for memory.
    const grow = env.emscripten_resize_heap as (size: number) => boolean;
    env.emscripten_resize_heap = (size: number) => (state.job?.checkpoint(), grow(size));
  }));
  const api = exports as unknown as Api;
  const memory = exports.memory as WebAssembly.Memory;
  const view = (at: number, length: number): Uint8Array => new Uint8Array(memory.buffer, at >>> 0, length >>> 0);

  const callbacks = await instantiate<Record<string, () => number>>(assets, "callbacks", {
    callbacks: {
      readBlock(_: number, position: number, target: number, length: number) {
        state.job!.checkpoint();
        const bytes = state.job!.read(position >>> 0, (position >>> 0) + (length >>> 0));
        view(target, length).set(bytes);
        return bytes.length === length;
      },
      shouldPause: () => state.job!.checkpoint(),
      mapFont: (_: number, _weight: number, _italic: number, charset: number) => fontFor(fonts, charset) + 1,
      fontData(_: number, handle: number, table: number, target: number, length: number) {
        const font = fonts[handle - 1];
        if (table) return 0;
        if (length >= font.length) view(target, length).set(font);
        return font.length;
      },
    },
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
  const [pause, readBlock] = [struct(1, pointerTo("onShouldPause"), 0), pointerTo("onReadBlock")];
  return { memory, api, view, state, struct, pause, readBlock };
});

/** Opens the job's input for the length of `use`. Nothing is closed after a throw, as the instance is replaced. */
export async function withPdf<T>(job: JobContext, use: (pdf: Pdf) => T): Promise<T> {
  const { api, view, state, struct, pause, readBlock } = await loadPdfium(job.assets);
  state.job = job;
  function text(units: number, fill: (buffer: number) => void): string {
    const buffer = api.malloc(units * 2 + 2);
    view(buffer, units * 2 + 2).fill(0);
    fill(buffer);
    const decoded = utf16.decode(view(buffer, units * 2));
    api.free(buffer);
    return decoded.replaceAll("\0", "");
  }

  try {
    const access = struct(job.size, readBlock, 0);
    const document = api.FPDF_LoadCustomDocument(access, 0);
    if (!document && [PASSWORD_ERROR, SECURITY_ERROR].includes(api.FPDF_GetLastError())) throw failures.pdfPassword();
    const pageCount = document && api.FPDF_GetPageCount(document);
    if (pageCount < 1) throw failures.invalidPdf();
    const result = use({ api, document, pageCount, pause, view, text });
    api.FPDF_CloseDocument(document);
    api.free(access);
    return result;
  } catch (error) {
    job.checkpoint();
    throw error instanceof ReadError ? error : Object.assign(failures.invalidPdf(), { cause: error });
  } finally {
    state.job = undefined;
  }
}

export function withPage<T>({ api, document }: Pdf, number: number, use: (page: number) => T): T {
  const page = api.FPDF_LoadPage(document, number - 1);
  if (!page) throw failures.invalidPdf(number);
  const result = use(page);
  api.FPDF_ClosePage(page);
  return result;
}
