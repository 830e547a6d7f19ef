// Tesseract's thread. It answers each picture with `{ text }` or `{ error }`.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import { messageOf } from "../../base/errors.ts";
import type { Picture } from "../../base/results.ts";
import { laidOut, pixelsOf, type RecognisedWord } from "../../formats/recognition.ts";
import { Codecs } from "../../jobs/codecs.ts";
import { wasm } from "../../runtimes/server/assets.ts";

/** The paths of the peers' files. */
export interface Installed {
  library: string;
  model: string;
}

interface Tesseract {
  loadModel(model: Uint8Array): void;
  loadImage(image: { data: Uint8Array; width: number; height: number }): void;
  getTextBoxes(unit: "word"): { text: string; flags: number; rect: Omit<RecognisedWord, "text"> }[];
}

const STARTS_LINE = 1;

function linesIn(engine: Tesseract): RecognisedWord[][] {
  const lines: RecognisedWord[][] = [[]];
  for (const { text, flags, rect } of engine.getTextBoxes("word")) {
    if (flags & STARTS_LINE) lines.push([]);
    if (text.trim()) lines.at(-1)!.push({ text: text.trim(), ...rect });
  }
  return lines;
}

async function loadTesseract({ library, model }: Installed): Promise<Tesseract> {
  const { createOCREngine } = await import(pathToFileURL(library).href);
  const engine: Tesseract = await createOCREngine({
    wasmBinary: readFileSync(join(dirname(library), "tesseract-core.wasm")),
  });
  engine.loadModel(gunzipSync(readFileSync(model)));
  return engine;
}

export function serve(): void {
  // Tesseract chatters, and standard output may be a protocol's.
  console.log = console.warn = console.error = () => {};
  const codecs = new Codecs({ ...wasm, fontsKey: "", fonts: () => Promise.resolve([]) });
  let engine: Tesseract | undefined;
  parentPort!.on("message", async (picture: Picture) => {
    try {
      engine ??= await loadTesseract(workerData);
      const { pixels, width, height } = await pixelsOf(picture, codecs);
      engine.loadImage({ data: pixels, width, height });
      parentPort!.postMessage({ text: laidOut(linesIn(engine)) });
    } catch (error) {
      parentPort!.postMessage({ error: messageOf(error) });
    }
  });
}
