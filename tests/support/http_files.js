import { Buffer } from "node:buffer";

/**
 * A request handler for files below /base, with strong ETags. A file is text, bytes, or `{ length, subarray }`.
 * `log` records each request and the bytes that it was sent. No range is answered with more than `most` bytes.
 */
export function staticServer({ ranges = true, most = Infinity } = {}) {
  const files = new Map();
  const log = [];
  let versions = 0;
  function handler(request, response) {
    const entry = { url: request.url, bytes: 0 };
    log.push(entry);
    const file = files.get(decodeURIComponent(request.url.split("?")[0]));
    if (!file) return response.writeHead(404).end();
    const { bytes, etag } = file;
    const [, first, last] = ranges && /^bytes=(\d+)-(\d+)$/.exec(request.headers.range) || [];
    if (ranges && ![undefined, etag].includes(request.headers["if-match"])) return response.writeHead(412).end();
    if (first >= bytes.length) return response.writeHead(416, { "content-range": `bytes */${bytes.length}` }).end();
    const body = first ? bytes.subarray(+first, Math.min(+last + 1, +first + most, bytes.length)) : bytes;
    const range = first && { "content-range": `bytes ${first}-${+first + body.length - 1}/${bytes.length}` };
    entry.bytes = body.length;
    response.writeHead(first ? 206 : 200, { etag, "content-length": body.length, ...range }).end(body);
  }
  function write(path, content) {
    files.set(`/base${path}`, {
      bytes: typeof content === "string" ? Buffer.from(content) : content,
      etag: `"${++versions}"`,
    });
  }
  return { handler, write, log };
}

/** A gigabyte of 64-byte lines that is never held. */
export const GIGABYTE = {
  length: 2 ** 30,
  subarray: (start, end) =>
    Buffer.alloc(end - start + 64, `${"remote line ".repeat(6).slice(0, 63)}\n`).subarray(
      start % 64,
      start % 64 + end - start,
    ),
};
