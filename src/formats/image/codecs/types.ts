import type { ImageMediaType } from "../../../base/results.ts";
import type { Codecs } from "../../../jobs/codecs.ts";
import type { Bitmap, Rows } from "../../../pictures/types.ts";
import type { Header } from "../header.ts";

export type Decoded = (Bitmap | Rows) & {
  /** The file has no flaw or rarity, so far as is known yet, that a provider's decoder might refuse. It is asked at a scale of 0. */
  sound: boolean;
  /** Its colour profile, if the decoder finds that and the header does not. */
  profile?: Uint8Array;
};

export interface ImageDecoder {
  /** A limit of the decoder's own. */
  maxPixels?: number;
  /** The memory that decoding takes for each pixel of the file, if the result may be `scale` times as wide. */
  bytesPerPixel(bytes: Uint8Array, header: Header, scale: number): number;
  /** For a format that providers take. `bare` gives the file of a sound, opaque still without its metadata. */
  asItIs?: { mediaType: ImageMediaType; bare(bytes: Uint8Array): Uint8Array };
  /** Whether it gives this file row by row, with no long call between two. */
  streams?(bytes: Uint8Array): boolean;
  /** Whether the file tells by itself that to encode it again would not make it much smaller. */
  isCompact?(bytes: Uint8Array): boolean;
  /** The function it gives throws `invalidImage` on a damaged file. Its pixels are good until that codec is next used. */
  load(codecs: Codecs, bytes: Uint8Array): Promise<(header: Header, scale: number) => Decoded>;
}
