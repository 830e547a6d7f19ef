import type { Assets, Size } from "../../../media/jobs.ts";
import type { Header } from "../header.ts";

/** RGBA pixels with straight alpha, row after row with no padding. */
export interface Raster extends Size {
  pixels: Uint8Array;
  /** Known to have no transparency, so none is looked for. */
  opaque?: boolean;
}

export interface Decoded extends Raster {
  /** The file has no flaw or rarity that a provider's decoder might refuse. */
  sound: boolean;
}

export interface ImageDecoder {
  /** A limit of the decoder's own. */
  maxPixels?: number;
  /** The memory that decoding takes for each pixel of the file, if the result may be `scale` times as wide. */
  bytesPerPixel(bytes: Uint8Array, scale: number): number;
  /** The function it gives throws on a damaged file. Its pixels are good until that codec is next used. */
  load(assets: Assets): Promise<(bytes: Uint8Array, header: Header, scale: number) => Decoded>;
}
