// The runtime's inflater cannot be stopped and resumed, and lacks Deflate64. This one's state is plain bytes, so one
// instance serves any number of streams, and a copy of the state is a checkpoint.
import { instantiate, type Kernel, perLoader, workspace } from "../../kernels/wasm.ts";

interface InflateKernel extends Kernel {
  stateStart(): number;
  stateEnd(): number;
  inflate(from: number, length: number, to: number, room: number, deflate64: boolean): number;
  consumed(): number;
  outputEnd(): number;
}

export interface Inflater {
  /** The state at the start of a stream: the kernel's own, then the window. */
  start(kind: keyof typeof WINDOW): Uint8Array;
  /** Decodes some of `input`, and advances `state` in place. Give it `LEAST_INPUT` bytes unless the data ends first. */
  step(state: Uint8Array, input: Uint8Array): { bytes: Uint8Array; consumed: number; status: typeof STATUSES[number] };
}

export const LEAST_INPUT = 1024;

const STATUSES = ["more", "end", "bad"] as const;
const WINDOW = { deflate: 32 * 1024, deflate64: 64 * 1024 };
const INPUT_ROOM = 64 * 1024;
const OUTPUT_ROOM = 256 * 1024;
/** The longest match, which may start at the end of the room. */
const OVERRUN = 65_600;

export const loadInflater = perLoader(async (wasm): Promise<Inflater> => {
  const kernel = await instantiate<InflateKernel>(wasm, "inflate");
  const inputAt = kernel.base();
  const outputAt = inputAt + INPUT_ROOM + LEAST_INPUT + WINDOW.deflate64;
  const memory = new Uint8Array(workspace(kernel, outputAt - inputAt + OUTPUT_ROOM + OVERRUN).buffer);
  const own = memory.subarray(kernel.stateStart(), kernel.stateEnd());

  return {
    start: (kind) => new Uint8Array(own.length + WINDOW[kind]),
    step(state, input) {
      const window = state.subarray(own.length);
      input = input.subarray(0, INPUT_ROOM);
      own.set(state.subarray(0, own.length));
      memory.set(window, outputAt - window.length);
      memory.set(input, inputAt);
      const status = kernel.inflate(inputAt, input.length, outputAt, OUTPUT_ROOM, window.length === WINDOW.deflate64);
      const end = kernel.outputEnd();
      state.set(own);
      window.set(memory.subarray(end - window.length, end));
      return { bytes: memory.slice(outputAt, end), consumed: kernel.consumed(), status: STATUSES[status] };
    },
  };
});
