// The pictures that the library leaves out of a doc or a ppt.
import { viewOf } from "../../base/bytes.ts";
import type { Block } from "../markdown/blocks.ts";
import type { Stream } from "../office/streams.ts";

/** The drawing layer's records of a picture, by their type, with the first two bytes of the picture. */
const PICTURE_RECORDS = new Map([[0xf01d, 0xffd8], [0xf02a, 0xffd8], [0xf01e, 0x8950]]);
const RECORD_HEADER = 8;
const CHECKSUM = 16;

/** The JPEG and PNG pictures in the streams that the library has not placed, such as floating ones. */
export function unplacedPictures(streams: Stream[], placed: ReadonlySet<Uint8Array>): Block[] {
  // Length and the last bytes, which hold a PNG's checksums or the end of a JPEG's data, tell pictures apart.
  const keyOf = (picture: Uint8Array): string => `${picture.length} ${picture.subarray(-32).join()}`;
  const known = new Set([...placed].map(keyOf));
  const blocks: Block[] = [];
  for (const { bytes: stream } of streams) {
    const view = viewOf(stream);
    for (let at = 0; at + RECORD_HEADER + 2 * CHECKSUM + 3 <= stream.length; at++) {
      const signature = stream[at + 3] === 0xf0 && PICTURE_RECORDS.get(view.getUint16(at + 2, true));
      if (!signature) continue;
      // One checksum or two come first, and then a byte that is not used.
      const start = at + RECORD_HEADER + (stream[at] & 0x10 ? 2 : 1) * CHECKSUM + 1;
      const end = at + RECORD_HEADER + view.getUint32(at + 4, true);
      if (view.getUint16(start) !== signature || end <= start || end > stream.length) continue;
      const picture = stream.slice(start, end);
      if (!known.has(keyOf(picture))) blocks.push("[picture, whose place in the file is not known]", { picture });
      known.add(keyOf(picture));
      at = end - 1;
    }
  }
  return blocks;
}
