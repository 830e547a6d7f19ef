// The scenarios are written once, against a `world` that each runtime's launcher supplies:
//   world.file(name, content)  writes or rewrites a file and returns its path
//   world.tool(options)        creates a tool over those files
//   world.api                  the entry under test
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Tiktoken } from "js-tiktoken/lite";
import ranks from "js-tiktoken/ranks/o200k_base";

export const scenarios = [];

export function scenario(name, run) {
  scenarios.push({ name, run });
}

let oracle;

export function tokensIn(text) {
  return (oracle ??= new Tiktoken(ranks)).encode(text, [], []).length;
}

export const numbers = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join("");

export const catN = (lines, first = 1) =>
  lines.map((line, i) => `${String(first + i).padStart(6)}\t${line}`).join("\n");

/** Every page, following cursors from the first call. */
export async function walk(tool, input, options) {
  const pages = [await tool.read(input, options)];
  while (pages.at(-1).cursor) {
    assert.ok(pages.length < 20_000, "the cursors never end");
    pages.push(await tool.read({ file_path: pages.at(-1).cursor, limit: input.limit }, options));
  }
  return pages;
}

/** The lines that text pages show, with the pieces of a cut line joined. */
export function linesOf(pages) {
  const lines = [];
  for (const row of pages.flatMap((page) => page.numLines ? page.content.split("\n") : [])) {
    const [, number, text] = /^ *(\d+)\t(.*)$/s.exec(row);
    const index = number - pages[0].startLine;
    assert.ok(index === lines.length || index === lines.length - 1, `line ${number} is out of order`);
    lines[index] = (lines[index] ?? "") + text;
  }
  return lines;
}

export const textOf = (blocks) => blocks.flatMap((block) => block.text ?? []).join("\n");

export function assertWithin(blocks, { maxPageBytes = 51_200, maxTokens = 25_000 }) {
  const texts = blocks.flatMap((block) => block.text ?? []);
  const bytes = Buffer.byteLength(texts.join(""));
  assert.ok(texts.every((text) => text && text.isWellFormed()), "a text block is empty or ill-formed");
  assert.ok(bytes <= maxPageBytes, `${bytes} bytes, over ${maxPageBytes}`);
  if (bytes <= maxTokens) return;
  const tokens = texts.reduce((sum, text) => sum + tokensIn(text), 0);
  assert.ok(tokens <= maxTokens, `${tokens} tokens, over ${maxTokens}`);
}

/** Asserts that the work fails with this code and message, and returns the error. */
export async function fails(work, code, message = /./) {
  const error = await work.then((result) => assert.fail(`expected ${code}, got ${result?.type}`), (error) => error);
  assert.equal(error.code, code, error.stack);
  assert.equal(error.name, "ReadError");
  assert.match(error.message, message);
  return error;
}

/** A seeded source of numbers from 0 up to `bound`. */
export function seeded(seed) {
  return (bound) => {
    seed = Math.imul(seed, 1664525) + 1013904223 >>> 0;
    return Math.floor(seed / 2 ** 32 * bound);
  };
}

/** The same files, served only as streams with chunks of `size` bytes. */
export function chunked(fileSystem, size) {
  const split = () =>
    new TransformStream({
      transform(chunk, controller) {
        for (let at = 0; at < chunk.length; at += size) controller.enqueue(chunk.slice(at, at + size));
      },
    });
  return {
    async open(path, options) {
      const file = await fileSystem.open(path, options);
      if (typeof file !== "object") return file;
      return { ...file, readAt: undefined, stream: (start, end) => file.stream(start, end).pipeThrough(split()) };
    },
  };
}
