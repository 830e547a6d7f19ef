// xz-decompress lets one stream run at a time, so a walk that is suspended would block every other. So only its WASM
// build of XZ Embedded is used, which it carries inside its code.
import library from "xz-decompress";
import { ReadError } from "../../base/errors.ts";
import type { Ending, Step } from "../gzip/decoder.ts";
import type { ReadAhead } from "../gzip/read_ahead.ts";
import { unwrapper } from "../gzip/unwrapper.ts";

interface Xz {
  memory: WebAssembly.Memory;
  create_context(): number;
  supply_input(decoder: number, length: number): void;
  get_next_output(decoder: number): number;
}

/** The 32-bit fields that a decoder starts with. */
const [ROOM, INPUT_AT, CONSUMED, , OUTPUT_AT, PRODUCED] = [0, 1, 2, 3, 4, 5];
const [OK, STREAM_END] = [0, 1];
/** An unknown kind of checksum, a dictionary that is too large (two codes), and an unknown filter. */
const UNSUPPORTED = [2, 3, 4, 6];

/** Each walk has its own instance, so that its dictionary is freed with it. */
async function newInstance(): Promise<Xz> {
  const loader = library.XzReadableStream as unknown as {
    _getModuleInstance(): Promise<void>;
    _moduleInstance: WebAssembly.Instance;
  };
  await loader._getModuleInstance().catch((cause) => {
    const message = "It is compressed with xz, which this runtime cannot decode. Ask for a copy in gzip or zstd.";
    throw new ReadError("unsupported_format", message, { cause });
  });
  return loader._moduleInstance.exports as unknown as Xz;
}

/** Streams that were joined are decoded as one, so there is no place to start from but the beginning. */
async function* decode(read: ReadAhead): AsyncGenerator<Step, Ending> {
  const xz = await newInstance();
  const decoder = xz.create_context();
  // Views do not last, since the memory grows.
  const fields = (): Uint32Array => new Uint32Array(xz.memory.buffer, decoder, PRODUCED + 1);
  for (let input = 0;;) {
    const compressed = (await read(input)).subarray(0, fields()[ROOM]);
    new Uint8Array(xz.memory.buffer).set(compressed, fields()[INPUT_AT]);
    xz.supply_input(decoder, compressed.length);
    fields()[PRODUCED] = 0;
    const status = xz.get_next_output(decoder);
    const { [CONSUMED]: consumed, [OUTPUT_AT]: outputAt, [PRODUCED]: produced } = fields();
    input += consumed;
    yield { bytes: new Uint8Array(xz.memory.buffer, outputAt, produced).slice() };

    if (UNSUPPORTED.includes(status)) {
      const message = "It uses an xz filter, checksum or dictionary size that cannot be read. Unpack it with xz.";
      throw new ReadError("unsupported_format", message);
    }
    if (status === STREAM_END && (await read(input)).length === 0) return "whole";
    if (compressed.length + produced === 0) return "cut";
    if (status !== OK && compressed.length > 0) return "damaged";
  }
}

export const converter = unwrapper({ name: "xz", extensions: { xz: "", txz: ".tar" }, decode });
