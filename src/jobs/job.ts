// The heavy work, as plain data that can be posted to a worker.
import type { RasterFormat } from "../formats/signatures.ts";
import type { Region } from "../tool/input.ts";
import type { Picture } from "../base/results.ts";
import type { WasmLoader } from "../kernels/wasm.ts";
import type { Bookmark } from "../base/failures.ts";

export interface Size {
  width: number;
  height: number;
}

export interface Rectangle extends Size {
  left: number;
  top: number;
}

/** What a picture must fit, going in and coming out. */
export interface Fit {
  maxEdge: number;
  maxTokens: number;
  maxBase64: number;
  maxPixels: number;
  maxDecodeBytes: number;
}

/** A picture that has passed the gate, and what was done to it. */
export interface Gated {
  picture: Picture;
  /** The whole original, upright. */
  original: Size;
  /** The part of it that is shown. */
  crop: Rectangle;
  /** The grey that transparent parts were laid on. */
  ground?: number;
  animated?: boolean;
}

export interface ExtractedPage {
  page: number;
  text: string;
  image?: Picture;
  missingGlyphs?: boolean;
}

/** For each kind of job, what it takes and what it gives. */
export interface Jobs {
  measureImage: { job: { format: RasterFormat }; output: Size };
  image: { job: { format: RasterFormat; fit: Fit; region?: Region }; output: Gated };
  svg: { job: { fit: Fit; region?: Region }; output: Gated };
  /** `base64` is set if `whole` was asked for and the file can be sent as it is. */
  inspectPdf: { job: { whole: boolean }; output: { pageCount: number; outline: Bookmark[]; base64?: string } };
  /** Pages past the end are left out. Without `fit` nothing is drawn, and it stops after `enoughText` characters. */
  pdfPages: {
    job: { pages: number[]; fit?: Fit; region?: Region; enoughText?: number };
    output: { pageCount: number; pages: ExtractedPage[] };
  };
}

export type JobKind = keyof Jobs;
export type Job<Kind extends JobKind = JobKind> = { [K in Kind]: { kind: K } & Jobs[K]["job"] }[Kind];
export type Output<Kind extends JobKind = JobKind> = Jobs[Kind]["output"];

/** A loader, and the fonts that the user added. */
export interface Assets extends WasmLoader {
  extraFonts(): Promise<readonly Uint8Array[]>;
}

/** A job's input, and its line to whoever runs it. */
export interface JobContext {
  assets: Assets;
  size: number;
  /** Bytes of the input, good until the next call. */
  read(start: number, end: number): Uint8Array;
  /** Throws if the job should stop. */
  checkpoint(): void;
  /** Reports one more page done. */
  progress(): void;
}
