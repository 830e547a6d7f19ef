import type { Assets, Size } from "../../../jobs/job.ts";
import type { Header } from "../header.ts";

export interface Layout extends Size {
  /** RGB, or by default RGBA with straight alpha. */
  channels?: 3 | 4;
  /** Known to have no transparency, so none is looked for. */
  opaque?: boolean;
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

export type Decoded = (Bitmap | Rows) & {
  /** The file has no flaw or rarity, so far as is known yet, that a provider's decoder might refuse. */
  sound: boolean;
};

export interface ImageDecoder {
  /** A limit of the decoder's own. */
  maxPixels?: number;
  /** The memory that decoding takes for each pixel of the file, if the result may be `scale` times as wide. */
  bytesPerPixel(bytes: Uint8Array, header: Header, scale: number): number;
  /** The function it gives throws on a damaged file. Its pixels are good until that codec is next used. */
  load(assets: Assets, bytes: Uint8Array): Promise<(header: Header, scale: number) => Decoded>;
}
