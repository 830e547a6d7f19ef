// The line kernel, behind methods that take and give ordinary bytes.
import { instantiate, type Kernel, perLoader, SIMD_SLACK, type WasmLoader, workspace } from "./wasm.ts";
import type { Allocate } from "../base/scratch.ts";

interface LineKernel extends Kernel {
  count(at: number, length: number, unit: number, width: number): number;
  skip(at: number, length: number, unit: number, width: number, lines: number): number;
  ends(at: number, length: number, unit: number, width: number, lines: number, target: number): void;
  number(at: number, length: number, target: number, firstLine: number, places: number): number;
  survey(at: number, length: number): number;
  search(at: number, length: number, needle: number, size: number, first: number, second: number, fold: number): number;
  firstNonZero(at: number, length: number): number;
  needleSlot(): number;
  crlfCount(): number;
  nextEdge(at: number, length: number, depth: number, state: number): number;
  edgeState(): number;
  hash(at: number, length: number): bigint;
  digest(at: number, length: number): bigint;
}

/** A line end as the kernel looks for it: its code unit as that lies in memory, and the unit's width in bytes. */
export interface Newline {
  unit: number;
  width: number;
}

export const LINE_FEED: Newline = { unit: 0x0a, width: 1 };

/** Bytes to search for, in lower case if `anyCase`, and the offsets of the two that are least likely to be met. */
export interface Literal {
  bytes: Uint8Array;
  anyCase: boolean;
  probes: [number, number];
}

/** What UTF-8 text may hold. Each is false only if it surely does not. */
export interface Survey {
  /** An escape, a NUL, a CR with no line feed after it, a long unbroken run, or a tag or marker of ours. */
  foldable: boolean;
  /** A character that cannot be seen, NUL among them. */
  invisible: boolean;
}

const encoder = new TextEncoder();

export const MAX_LITERAL_BYTES = 64;

/** Fifteen digits and a tab. */
const MAX_GUTTER_BYTES = 16;

export class Lines {
  readonly #kernel: LineKernel;
  readonly #base: number;
  /** All the room that there is. A view costs more to make than a small scan, so this one is kept until memory grows. */
  #room: Uint8Array = new Uint8Array();
  #memory?: ArrayBufferLike;

  constructor(kernel: LineKernel) {
    this.#kernel = kernel;
    this.#base = kernel.base();
  }

  #reserve(length: number): Uint8Array {
    if (length + SIMD_SLACK > this.#room.length) {
      this.#memory = workspace(this.#kernel, length).buffer;
      this.#room = new Uint8Array(this.#memory, this.#base);
    }
    return this.#room;
  }

  /** Room inside the kernel. Bytes put here are scanned without a copy, and last until any other call. */
  buffer(length: number): Uint8Array {
    return this.#reserve(length).subarray(0, length);
  }

  #load(bytes: Uint8Array): number {
    if (bytes.buffer === this.#memory) return bytes.byteOffset;
    this.#reserve(bytes.length).set(bytes);
    return this.#base;
  }

  #loadText(text: string): Uint8Array {
    return this.buffer(encoder.encodeInto(text, this.#reserve(text.length * 3)).written);
  }

  count(bytes: Uint8Array, { unit, width }: Newline): number {
    return this.#kernel.count(this.#load(bytes), bytes.length, unit, width);
  }

  /** The offset just past line feed number `lines`, or the length if there are fewer. */
  skip(bytes: Uint8Array, { unit, width }: Newline, lines: number): number {
    return this.#kernel.skip(this.#load(bytes), bytes.length, unit, width, Math.min(lines, bytes.length + 1));
  }

  /** The offsets just past each of the first `most` line ends. */
  ends(bytes: Uint8Array, newline: Newline, most: number): Uint32Array {
    const count = Math.min(most, this.count(bytes, newline));
    const offset = bytes.length + SIMD_SLACK & ~3;
    const { buffer, byteOffset } = this.buffer(offset + 4 * count);
    this.#kernel.ends(byteOffset, bytes.length, newline.unit, newline.width, count, byteOffset + offset);
    return new Uint32Array(buffer, byteOffset + offset, count).slice();
  }

  survey(text: Uint8Array): Survey {
    const flags = this.#kernel.survey(this.#load(text), text.length);
    return { foldable: (flags & 1) !== 0, invisible: flags !== 0 };
  }

  surveyText(text: string): Survey {
    return this.survey(this.#loadText(text));
  }

  /** Whether the bytes hold the literal, or an escape, which might split it. Bytes in `buffer` stay as they are. */
  mayHold(bytes: Uint8Array, { bytes: needle, anyCase, probes }: Literal): boolean {
    const at = this.#load(bytes);
    const slot = this.#kernel.needleSlot();
    new Uint8Array(this.#kernel.memory.buffer, slot, MAX_LITERAL_BYTES).set(needle);
    return this.#kernel.search(at, bytes.length, slot, needle.length, ...probes, anyCase ? 0x20 : 0) !== 0;
  }

  /** The offset of the first byte that is not NUL, or the length. */
  firstNonZero(bytes: Uint8Array): number {
    return this.#kernel.firstNonZero(this.#load(bytes), bytes.length);
  }

  endsLine(bytes: Uint8Array, newline: Newline): boolean {
    return bytes.length % newline.width === 0 && this.count(bytes.subarray(-newline.width), newline) === 1;
  }

  /** UTF-8 text with line numbers of at least `places`, and the counts of its line feeds and of the CRLFs among them. */
  number(
    text: Uint8Array,
    firstLine: number,
    places: number,
    allocate: Allocate,
  ): { body: Uint8Array; feeds: number; crlfs: number } {
    const feeds = this.count(text, LINE_FEED);
    const target = text.length + SIMD_SLACK;
    const space = this.#reserve(target + text.length + (feeds + 1) * MAX_GUTTER_BYTES);
    const size = this.#kernel.number(this.#base, text.length, this.#base + target, firstLine, places);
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

  /** A hash that is quicker for long input. */
  digest(bytes: Uint8Array): string {
    return BigInt.asUintN(64, this.#kernel.digest(this.#load(bytes), bytes.length)).toString(16);
  }

  hashText(text: string): string {
    return this.hash(this.#loadText(text));
  }
}

export const loadLines: (wasm: WasmLoader) => Promise<Lines> = perLoader(async (wasm) =>
  new Lines(await instantiate(wasm, "lines"))
);
