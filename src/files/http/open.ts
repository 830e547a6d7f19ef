// One file on a server: by ranges of one version if the server can do that, and otherwise whole.
import { ReadError } from "../../base/errors.ts";
import { byteSize } from "../../base/quote.ts";
import { fileError, type OpenFile } from "../file_system.ts";
import { blobFile } from "../held.ts";
import { HEAD_BYTES } from "../source.ts";
import { ask, type Patience, persist, refusal, type Reply, type Send, Setback } from "./requests.ts";

export interface Remote extends Patience {
  send: Send;
  maxWholeBytes: number;
}

const isContent = ({ status }: Reply): boolean => status === 200 || status === 206;
/** Some servers, rclone among them, send a range with the status 200. */
const isWhole = ({ status, headers }: Reply): boolean => status === 200 && !headers.has("content-range");
const isEncoded = ({ headers }: Reply): boolean => (headers.get("content-encoding") ?? "identity") !== "identity";
const rangeHeader = (start: number, end: number): { range: string } => ({ range: `bytes=${start}-${end - 1}` });

function stampOf({ headers }: Reply): Pick<OpenFile, "identity" | "version" | "settled"> {
  const version = headers.get("etag") ?? headers.get("last-modified") ?? "";
  return { identity: "", version, settled: version.startsWith('"') };
}

/** Where the body starts in the file, and the file's size; `NaN` for what the server does not say. */
function extentOf(reply: Reply): { first: number; size: number } {
  const { status, headers } = reply;
  if (status === 416) return { first: 0, size: 0 };
  if (isWhole(reply)) return { first: 0, size: Number(headers.get("content-length") ?? NaN) };
  const [, first, size] = /^bytes (\d+)-\d+\/(\d+)$/.exec(headers.get("content-range") ?? "") ?? [];
  return { first: Number(first), size: Number(size) };
}

function rangedFile(remote: Remote, opening: Reply): OpenFile {
  const stamp = stampOf(opening);
  const { size } = extentOf(opening);
  let unread: Reply | undefined = opening;

  async function replyFor(start: number, end: number): Promise<Reply> {
    const reuse = end <= HEAD_BYTES ? unread : undefined;
    if (reuse) unread = undefined;
    const headers = { ...rangeHeader(start, end), ...stamp.settled && { "if-match": stamp.version } };
    const reply = reuse ?? await ask(remote.send, headers, remote);
    const extent = extentOf(reply);
    const same = stampOf(reply).version === stamp.version && extent.size === size && !isEncoded(reply);
    if (isContent(reply) && same && extent.first <= start) return reply;
    reply.close();
    throw isContent(reply) || [404, 412, 416].includes(reply.status) ? fileError("ESTALE", "changed") : refusal(reply);
  }

  /** A body that ends or breaks early is continued by another request, from the first byte that is missing. */
  function stream(start: number, end: number): ReadableStream<Uint8Array> {
    end = Math.min(end, size);
    const cancelled = new AbortController();
    /** The reply being read, and the place in the file of its next byte. */
    let body: { reply: Reply; position: number } | undefined;
    function drop(): void {
      body?.reply.close();
      body = undefined;
    }

    async function nextPart(): Promise<Uint8Array> {
      for (let asked = false;;) {
        if (!body) {
          cancelled.signal.throwIfAborted();
          const reply = await replyFor(start, end);
          body = { reply, position: extentOf(reply).first };
          asked = true;
        }
        const current = body;
        const chunk = cancelled.signal.aborted ? undefined : await current.reply.read();
        if (!chunk) {
          if (asked) throw new Setback("the server sent less than it promised");
          drop();
          continue;
        }
        const part = chunk.subarray(Math.max(0, start - current.position), end - current.position);
        current.position += chunk.length;
        if (part.length) return part;
      }
    }

    return new ReadableStream(
      {
        async pull(controller) {
          if (start < end) {
            const part = await persist(() => nextPart().catch((error) => (drop(), Promise.reject(error))), remote);
            start += part.length;
            controller.enqueue(part);
          }
          if (start < end) return;
          drop();
          controller.close();
        },
        cancel() {
          cancelled.abort();
          drop();
        },
      },
      { highWaterMark: 0 },
    );
  }

  return { ...stamp, size, remote: true, stream, close: () => unread?.close() };
}

function tooLargeWhole(limit: number): ReadError {
  const message = "The server sends this file compressed or without its size, so it must be loaded whole, and it is " +
    `over the limit of ${byteSize(limit)} for that. Download it and read the copy.`;
  return new ReadError("file_too_large", message);
}

async function wholeFile({ maxWholeBytes }: Remote, reply: Reply): Promise<OpenFile> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  try {
    if (!isWhole(reply)) throw refusal(reply);
    for (let size = 0, chunk; (chunk = await reply.read());) {
      size += chunk.length;
      if (size > maxWholeBytes) throw tooLargeWhole(maxWholeBytes);
      chunks.push(chunk as Uint8Array<ArrayBuffer>);
    }
  } finally {
    reply.close();
  }
  return blobFile(new Blob(chunks), stampOf(reply));
}

export function openRemote(remote: Remote): Promise<OpenFile | undefined> {
  return persist(async () => {
    // The first request both finds the file and fetches the bytes that every read starts with.
    const reply = await ask(remote.send, rangeHeader(0, HEAD_BYTES), remote);
    if (!isContent(reply) && reply.status !== 416) {
      reply.close();
      if (reply.status === 404 || reply.status === 410) return undefined;
      throw refusal(reply);
    }
    if (!isEncoded(reply) && extentOf(reply).size >= 0) return rangedFile(remote, reply);
    if (!isEncoded(reply) && isWhole(reply)) return wholeFile(remote, reply);
    // A range of compressed bytes is of no use, and only without `Range` does every runtime's fetch decompress.
    reply.close();
    return wholeFile(remote, await ask(remote.send, {}, remote));
  }, remote);
}
