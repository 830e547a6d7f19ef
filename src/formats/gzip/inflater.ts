// zlib, from the WASM module that zip.js ships. The built-in one cannot be stopped and resumed; this one's whole state
// is a stretch of its memory, so one instance serves any number of streams and a copy of the state is a checkpoint.
import { instantiate, perLoader } from "../../kernels/wasm.ts";
import { ZLIB_WASM } from "./constants.ts";

interface Zlib {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  emscripten_stack_get_current(): number;
  inflate_new(): number;
  inflate_init_raw(stream: number): number;
  /** Returns zlib's status in the top byte, and below it the count of bytes produced. */
  inflate_process(stream: number, input: number, length: number, output: number, room: number, flush: 0): number;
  inflate_last_consumed(stream: number): number;
}

export interface Inflater {
  /** The state before the first byte of deflate data. It must not be changed. */
  initial: Uint8Array;
  /** Decodes some of `input`, and advances `state` in place. */
  step(state: Uint8Array, input: Uint8Array): { bytes: Uint8Array; consumed: number; status: "more" | "end" | "bad" };
}

const STACK_BYTES = 64 * 1024;
const INPUT = { at: 1024 * 1024, room: 32 * 1024 };
/** All that is allocated after the start: the window, and a copy of the input, which may move once it has grown. */
const LATER_BYTES = 32 * 1024 + 2 * INPUT.room + 1024;
const OUTPUT = { at: 2 * 1024 * 1024, room: 256 * 1024 };
const [Z_OK, Z_STREAM_END, Z_BUF_ERROR] = [0, 1, -5];

export const loadInflater = perLoader(async (wasm): Promise<Inflater> => {
  const zlib = await instantiate<Zlib>(wasm, ZLIB_WASM);
  const memory = new Uint8Array(zlib.memory.buffer);
  const stream = zlib.inflate_new();
  zlib.inflate_init_raw(stream);

  // Memory holds the static data, then the stack, which is empty between calls, then the heap.
  const heapStart = zlib.emscripten_stack_get_current();
  const statics = memory.subarray(0, heapStart - STACK_BYTES);
  const heap = memory.subarray(heapStart, zlib.malloc(1) + LATER_BYTES);

  function save(state: Uint8Array): Uint8Array {
    state.set(statics);
    state.set(heap, statics.length);
    return state;
  }

  return {
    initial: save(new Uint8Array(statics.length + heap.length)),
    step(state, input) {
      statics.set(state.subarray(0, statics.length));
      heap.set(state.subarray(statics.length));
      let [consumed, produced, code] = [0, 0, Z_OK];
      do {
        const piece = input.subarray(consumed, consumed + INPUT.room);
        memory.set(piece, INPUT.at);
        const result = zlib.inflate_process(
          stream,
          INPUT.at,
          piece.length,
          OUTPUT.at + produced,
          OUTPUT.room - produced,
          0,
        );
        consumed += zlib.inflate_last_consumed(stream);
        produced += result & 0xffffff;
        code = result >> 24;
      } while (code === Z_OK && consumed < Math.min(input.length, OUTPUT.room) && produced < OUTPUT.room);
      save(state);
      const status = code === Z_STREAM_END ? "end" : code === Z_OK || code === Z_BUF_ERROR ? "more" : "bad";
      return { bytes: memory.slice(OUTPUT.at, OUTPUT.at + produced), consumed, status };
    },
  };
});
