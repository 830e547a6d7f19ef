import type { Picture } from "../base/results.ts";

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
  /** The whole factor by which the crop was enlarged. */
  enlarged?: number;
  /** The size of the picture without its margin, if it was given one. */
  inner?: Size;
  /** Its colours needed a profile, and it had none that could be used. */
  approximate?: boolean;
  animated?: boolean;
}

export interface Layout extends Size {
  /** RGB, or by default RGBA with straight alpha. */
  channels?: 3 | 4;
  /** Known to have no transparency, so none is looked for. */
  opaque?: boolean;
  /** The four channels are cyan, magenta, yellow and black, with 255 for none. It counts as opaque. */
  ink?: boolean;
}

/** Pixels, row after row with no padding. */
export interface Bitmap extends Layout {
  pixels: Uint8Array;
}

/** A bitmap in RGBA, which is what the encoders take. */
export type Raster = Omit<Bitmap, "channels">;

/** A picture that is decoded as it is read. */
export interface Rows extends Layout {
  /**
   * Gives each row from the top; one is good until the next. It fails if the pixels are damaged and, when `strict`, on
   * any flaw in their stream.
   */
  each(take: (row: Uint8Array) => void, strict: boolean): Promise<void>;
}
