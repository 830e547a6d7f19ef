/**
 * Text recognition for the `ocr` option, with Tesseract. Install `tesseract-wasm` and `@tesseract.js-data/eng` beside
 * this package; nothing is downloaded. It needs worker threads, so it does not run on the edge.
 *
 * @module
 */
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";
import type { Picture } from "../../base/results.ts";
import { recogniser } from "./thread.ts";
import type { Installed } from "./worker.ts";

/** How Tesseract is set up. */
export interface TesseractOptions {
  /** A code such as `deu` or `chi_sim`, whose package `@tesseract.js-data/<code>` is installed. Default `eng`. */
  language?: string;
}

/**
 * The peers are optional, so no module names them. They are looked for from here and from the program, and never from
 * the working directory, which may be a repository that is only to be read.
 */
function locate(name: string, advice: string): string {
  const starts = [
    import.meta.url.startsWith("file:") && import.meta.url,
    existsSync(process.argv[1] ?? "") && process.argv[1],
  ];
  for (const start of starts.filter((start) => start !== false)) {
    try {
      return createRequire(start).resolve(name);
    } catch (error) {
      if ((error as { code?: string }).code !== "MODULE_NOT_FOUND") throw error;
    }
  }
  throw new Error(`Text recognition needs the package ${name}. ${advice}`);
}

function installed(language: string): Installed {
  const data = `@tesseract.js-data/${language}`;
  const advice = `Install it with: npm install tesseract-wasm ${data}`;
  const library = locate("tesseract-wasm", advice);
  return { library, model: join(dirname(locate(data, advice)), "4.0.0_best_int", `${language}.traineddata.gz`) };
}

/**
 * Makes the `ocr` option. It throws at once if a package is missing. Pictures are recognised one at a time, on a thread
 * that starts with the first.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { createReadTool } from "@theus/read/deno";
 * import { tesseractOcr } from "@theus/read/ocr";
 *
 * const tool = createReadTool({ model: { images: false }, ocr: tesseractOcr() });
 * assert.equal(tool.name, "Read");
 * ```
 */
export function tesseractOcr(
  { language = "eng", ...unknown }: TesseractOptions = {},
): (picture: Picture) => Promise<string> {
  if (Object.keys(unknown).length) throw new TypeError(`Unknown option ${Object.keys(unknown)[0]}.`);
  if (!/^[a-z_]+$/.test(language)) throw new TypeError(`language must be a code such as "eng".`);
  return recogniser(installed(language));
}
