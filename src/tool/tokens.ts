import { classify } from "./character_classes.ts";
import { utf8 } from "./utf8.ts";
import { instantiate, perLoader, type WasmLoader } from "./wasm.ts";

interface TokenKernel {
  memory: WebAssembly.Memory;
  input(length: number): number;
  learn(length: number): void;
  count(length: number): number;
  overflow(length: number, cap: number, target: number): number;
}

export interface TokenCounter {
  count(bytes: Uint8Array): number;
  /** -1 if `body` and then `tail` are at most `cap` tokens, or else about how many bytes make `target` tokens. */
  overflow(body: Uint8Array, tail: Uint8Array, cap: number, target: number): number;
}

/** No token is longer than this. */
export const MAX_TOKEN_BYTES = 128;
const LEARNED_AT_ONCE = 32 * 1024;

export const loadTokenCounter: (wasm: WasmLoader) => Promise<TokenCounter> = perLoader(async (wasm) => {
  const [kernel, { default: ranks }] = await Promise.all([
    instantiate<TokenKernel>(wasm, "tokens", { classify }),
    import("js-tiktoken/ranks/o200k_base"),
  ]);
  const input = (length: number): Uint8Array => {
    const at = kernel.input(length);
    return new Uint8Array(kernel.memory.buffer, at, length);
  };

  // The ranks are one line: a marker, the first rank (0), then every token. They go in by pieces, because an engine
  // switches to optimized code only between calls.
  const vocabulary = ranks.bpe_ranks;
  for (let start = "! 0 ".length, end = 0; end < vocabulary.length; start = end + 1) {
    end = vocabulary.indexOf(" ", start + LEARNED_AT_ONCE);
    if (end < 0) end = vocabulary.length;
    input(end - start).set(utf8(vocabulary.slice(start, end)));
    kernel.learn(end - start);
  }

  return {
    count(bytes) {
      input(bytes.length).set(bytes);
      return kernel.count(bytes.length);
    },
    overflow(body, tail, cap, target) {
      const joined = input(body.length + tail.length);
      joined.set(body);
      joined.set(tail, body.length);
      return kernel.overflow(joined.length, cap, target);
    },
  };
});
