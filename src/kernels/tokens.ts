import { Buffer } from "node:buffer";
import { COMMONEST_TOKENS } from "../../wasm/build/commonest_tokens.ts";
import { classify } from "./character_classes.ts";
import { instantiate, perLoader, type WasmLoader } from "./wasm.ts";

interface TokenKernel {
  memory: WebAssembly.Memory;
  input(length: number): number;
  edgeTables(): number;
  shrinkTables(bits: number): void;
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

const encoder = new TextEncoder();

const loadCommon = (): Promise<{ COMMON_TOKENS: string; EDGE_TABLES: string }> =>
  import("../../wasm/build/common_tokens.ts");

/** `vocabulary` is base64 tokens in rank order, with a space between them. With no `edges`, counting stops later. */
async function counterOf(wasm: WasmLoader, vocabulary: string, edges = "", spareBits = 0): Promise<TokenCounter> {
  const kernel = await instantiate<TokenKernel>(wasm, "tokens", { classify });
  const input = (length: number): Uint8Array => {
    const at = kernel.input(length);
    return new Uint8Array(kernel.memory.buffer, at, length);
  };

  kernel.shrinkTables(spareBits);
  // They go in by pieces, because an engine switches to optimized code only between calls.
  for (let start = 0, end = 0; end < vocabulary.length; start = end + 1) {
    end = vocabulary.indexOf(" ", start + LEARNED_AT_ONCE);
    if (end < 0) end = vocabulary.length;
    encoder.encodeInto(vocabulary.slice(start, end), input(end - start));
    kernel.learn(end - start);
  }
  new Uint8Array(kernel.memory.buffer).set(Buffer.from(edges, "base64"), kernel.edgeTables());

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
}

/** The exact counter is the quicker once loaded, so a process that has read this many full pages turns to it. */
const MAX_BOUNDED_PAGES = 16;
const boundedPages = new WeakMap<WasmLoader, number>();

export const loadTokenCounter: (wasm: WasmLoader) => Promise<TokenCounter> = perLoader(async (wasm) => {
  const [{ default: ranks }, { EDGE_TABLES }] = await Promise.all([
    import("js-tiktoken/ranks/o200k_base"),
    loadCommon(),
  ]);
  // The ranks are one line: a marker, the first rank (0), then every token.
  const counter = await counterOf(wasm, ranks.bpe_ranks.slice("! 0 ".length), EDGE_TABLES);
  boundedPages.set(wasm, MAX_BOUNDED_PAGES);
  return counter;
});

/**
 * Counters that know only the first 4,096 and 16,384 tokens, and load in a few hundredths of the time. They never count
 * too few: merges are made from the lowest rank up, so they stop part of the way along the exact counter's path.
 */
export const TOKEN_BOUNDS: ((wasm: WasmLoader) => Promise<TokenCounter>)[] = [
  perLoader((wasm) => counterOf(wasm, COMMONEST_TOKENS, "", 5)),
  perLoader(async (wasm) => {
    const { COMMON_TOKENS, EDGE_TABLES } = await loadCommon();
    return counterOf(wasm, `${COMMONEST_TOKENS} ${COMMON_TOKENS}`, EDGE_TABLES, 4);
  }),
];

/** Whether text is known to be within `cap` without loading the exact counter, as most source and prose is. */
export async function isPlainlyWithin(
  wasm: WasmLoader,
  body: Uint8Array,
  tail: Uint8Array,
  cap: number,
): Promise<boolean> {
  const pages = boundedPages.get(wasm) ?? 0;
  if (pages >= MAX_BOUNDED_PAGES) return false;
  boundedPages.set(wasm, pages + 1);
  for (const load of TOKEN_BOUNDS) if ((await load(wasm)).overflow(body, tail, cap, cap) < 0) return true;
  return false;
}
