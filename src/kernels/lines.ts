// The line kernel, behind methods that take and give ordinary bytes.
import { utf8 } from "../base/utf8.ts";
import { instantiate, type Kernel, perLoader, SPARE, type WasmLoader, workspace } from "./wasm.ts";
import type { Allocate } from "../base/scratch.ts";

interface LineKernel extends Kernel {
  count(at: number, length: number, newline: number): number;
  skip(at: number, length: number, newline: number, lines: number): number;
  number(at: number, length: number, target: number, firstLine: number): number;
  crlfCount(): number;
  nextEdge(at: number, length: number, depth: number, state: number): number;
  edgeState(): number;
  hash(at: number, length: number): bigint;
}

/** A line feed as the kernel looks for it, and its width in bytes. */
export interface Newline {
  pattern: number;
  width: 1 | 2;
}

export const NARROW: Newline = { pattern: 0x0a, width: 1 };
const WIDE: Record<string, Newline> = {
  "utf-16le": { pattern: 0x1000a, width: 2 },
  "utf-16be": { pattern: 0x10a00, width: 2 },
};

/** In every other encoding that we read, the byte 0x0a is a line feed wherever it stands. */
export function newlineOf(encoding: string): Newline {
  return WIDE[encoding] ?? NARROW;
}

/** Fifteen digits and a tab. */
const MAX_GUTTER_BYTES = 16;

export class Lines {
  readonly #kernel: LineKernel;

  constructor(kernel: LineKernel) {
    this.#kernel = kernel;
  }

  /** Room inside the kernel. Bytes put here are scanned without a copy, and last until any other call. */
  buffer(length: number): Uint8Array {
    return workspace(this.#kernel, length);
  }

  #load(bytes: Uint8Array): number {
    if (bytes.buffer === this.#kernel.memory.buffer) return bytes.byteOffset;
    this.buffer(bytes.length).set(bytes);
    return this.#kernel.base();
  }

  count(bytes: Uint8Array, { pattern }: Newline): number {
    return this.#kernel.count(this.#load(bytes), bytes.length, pattern);
  }

  /** The offset just past line feed number `lines`, or the length if there are fewer. */
  skip(bytes: Uint8Array, { pattern }: Newline, lines: number): number {
    return this.#kernel.skip(this.#load(bytes), bytes.length, pattern, Math.min(lines, bytes.length + 1));
  }

  endsLine(bytes: Uint8Array, newline: Newline): boolean {
    return bytes.length % newline.width === 0 && this.count(bytes.subarray(-newline.width), newline) === 1;
  }

  /** UTF-8 text as `cat -n` prints it, with the counts of its line feeds and of the CRLFs among them. */
  number(text: Uint8Array, firstLine: number, allocate: Allocate): { body: Uint8Array; feeds: number; crlfs: number } {
    const feeds = this.count(text, NARROW);
    const target = text.length + SPARE;
    const space = this.buffer(target + text.length + (feeds + 1) * MAX_GUTTER_BYTES);
    const size = this.#kernel.number(space.byteOffset, text.length, space.byteOffset + target, firstLine);
    const body = allocate(size);
    body.set(space.subarray(target, target + size));
    return { body, feeds, crlfs: this.#kernel.crlfCount() };
  }

  /**
   * The offsets of the brackets that open and close JSON containers at `depth`. `state` starts as 0, passes from one
   * block to the next, and is -1 once the text cannot be JSON.
   */
  jsonEdges(bytes: Uint8Array, depth: number, state: number): { edges: number[]; state: number } {
    const at = this.#load(bytes);
    const edges: number[] = [];
    for (let from = 0; from < bytes.length && state >= 0; from++) {
      from += this.#kernel.nextEdge(at + from, bytes.length - from, depth, state);
      state = this.#kernel.edgeState();
      if (from < bytes.length) edges.push(from);
    }
    return { edges, state };
  }

  hash(bytes: Uint8Array): string {
    return BigInt.asUintN(64, this.#kernel.hash(this.#load(bytes), bytes.length)).toString(16);
  }

  hashText(text: string): string {
    return this.hash(utf8(text));
  }
}

export const loadLines: (wasm: WasmLoader) => Promise<Lines> = perLoader(async (wasm) =>
  new Lines(await instantiate(wasm, "lines"))
);
