// fzstd decodes all that it is given at once, however far that expands. So the frames are walked here, and it is given
// one block at a time.
import { viewOf } from "../../base/bytes.ts";
import { ReadError } from "../../base/errors.ts";
import { overLimit } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";
import type { Ending, Place, Step } from "../gzip/decoder.ts";
import type { ReadAhead } from "../gzip/read_ahead.ts";
import { unwrapper } from "../gzip/unwrapper.ts";
import { blockDecoder, LONGEST_BLOCK } from "./blocks.ts";
import { frameKind } from "./frame_kind.ts";
import { Xxh64 } from "./xxh64.ts";

const LONGEST_HEADER = 18;
/** The type of block that is one byte, repeated. */
const REPEATED = 1;
const NOTHING = new Uint8Array();

interface FrameHeader {
  length: number;
  window: number;
  hasChecksum: boolean;
  needsDictionary: boolean;
}

function littleEndian(bytes: Uint8Array, start: number, length: number): number {
  return bytes.subarray(start, start + length).reduceRight((value, byte) => value * 256 + byte, 0);
}

function frameHeader(bytes: Uint8Array): FrameHeader {
  const flags = bytes[4];
  const windowIsContent = Boolean(flags & 0x20);
  const dictionary = { at: windowIsContent ? 5 : 6, length: [0, 1, 2, 4][flags & 3] };
  const size = { at: dictionary.at + dictionary.length, length: [windowIsContent ? 1 : 0, 2, 4, 8][flags >> 6] };
  return {
    length: size.at + size.length,
    window: windowIsContent
      ? littleEndian(bytes, size.at, size.length) + (size.length === 2 ? 256 : 0)
      : 2 ** (10 + (bytes[5] >> 3)) * (1 + (bytes[5] & 7) / 8),
    hasChecksum: Boolean(flags & 4),
    needsDictionary: littleEndian(bytes, dictionary.at, dictionary.length) !== 0,
  };
}

/** Decodes the frame at `input`, and returns where it ends. */
async function* decodeFrame(
  read: ReadAhead,
  input: number,
  context: FileContext,
): AsyncGenerator<Step, number | Ending> {
  const start = await read(input, LONGEST_HEADER);
  const header = frameHeader(start);
  if (start.length < header.length) return "cut";
  if (header.window > context.limits.maxHeldBytes) throw overLimit("maxHeldBytes", context.limits.maxHeldBytes);
  if (header.needsDictionary) {
    throw new ReadError("unsupported_format", "It was compressed with a zstd dictionary. Unpack it with zstd -D.");
  }
  const decodeBlock = blockDecoder(header.window);
  const hash = new Xxh64();
  input += header.length;
  for (let last = false; !last;) {
    const bits = littleEndian(await read(input, 3), 0, 3);
    const [type, size] = [bits >> 1 & 3, bits >> 3];
    last = Boolean(bits & 1);
    if (size > LONGEST_BLOCK) return "damaged";
    const length = 3 + (type === REPEATED ? 1 : size);
    const block = (await read(input, length)).subarray(0, length);
    if (block.length < length) return "cut";
    const bytes = size ? decodeBlock(block) : NOTHING;
    if (!bytes) return "damaged";
    if (header.hasChecksum) hash.update(bytes);
    input += length;
    yield { bytes };
  }
  if (!header.hasChecksum) return input;
  const checksum = await read(input, 4);
  if (checksum.length < 4) return "cut";
  return viewOf(checksum).getInt32(0, true) === hash.low32() ? input + 4 : "damaged";
}

async function* decode(read: ReadAhead, { input }: Place, context: FileContext): AsyncGenerator<Step, Ending> {
  while (true) {
    const start = await read(input, 8);
    const kind = frameKind(start);
    if (!kind) return start.length ? "trailing" : "whole";
    const end = kind === "data" ? yield* decodeFrame(read, input, context) : input + 8 + littleEndian(start, 4, 4);
    if (typeof end === "string") return end;
    input = end;
    yield { bytes: NOTHING, place: { input } };
  }
}

export const converter = unwrapper({ name: "zstd", extensions: { zst: "", zstd: "", tzst: ".tar" }, decode });
