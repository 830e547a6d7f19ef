import { fileError, type FileSystem, lazyStream, type OpenFile } from "./file_system.ts";
import { HEAD_BYTES } from "./source.ts";

/** Options of {@link httpFiles}. */
export interface HttpFilesOptions {
  /** Sends the requests. Pass one that signs them to read from S3. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

/** The part of a body from `skip`, `length` bytes long. The rest is not downloaded. */
function slice(body: ReadableStream<Uint8Array>, skip: number, length: number): ReadableStream<Uint8Array> {
  return body.pipeThrough(
    new TransformStream({
      transform(chunk, controller) {
        const part = chunk.subarray(skip, skip + length);
        skip = Math.max(0, skip - chunk.length);
        length -= part.length;
        if (part.length) controller.enqueue(part);
        if (length === 0) controller.terminate();
      },
    }),
  );
}

function versionOf({ headers }: Response): string {
  return headers.get("etag") ?? headers.get("last-modified") ?? "";
}

function extentOf({ status, headers }: Response): { first: number; size: number } {
  if (status === 200) return { first: 0, size: Number(headers.get("content-length") ?? NaN) };
  const [, first, size] = /^bytes (\d+)-\d+\/(\d+)$/.exec(headers.get("content-range") ?? "") ?? [];
  return { first: Number(first), size: Number(size) };
}

function failure({ status }: Response): Error {
  if (status === 401 || status === 403) return fileError("EACCES", `HTTP ${status}`);
  return fileError("EIO", `HTTP ${status}${status >= 300 && status < 400 ? "; redirects are not followed" : ""}`);
}

/**
 * The files below a URL, read by Range requests: `/a/b.txt` is `a/b.txt` below `baseUrl`, whose query is kept.
 * Redirects are refused, as they could lead outside it.
 */
export function httpFiles(baseUrl: string | URL, options: HttpFilesOptions = {}): FileSystem {
  const base = new URL(baseUrl);
  const send = options.fetch ?? ((url, init) => fetch(url, init));

  /** Some servers decode a path before they resolve it, or take `\` and `;` as separators. */
  function urlOf(path: string): string {
    if (/(^|[/\\]|%2f|%5c)(\.|%2e){2}($|[/\\;]|%2f|%5c)/i.test(path)) throw fileError("EACCES", "outside the base URL");
    const url = new URL(base);
    url.pathname = base.pathname.replace(/\/$/, "") + path.toWellFormed().split("/").map(encodeURIComponent).join("/");
    return url.href;
  }

  async function open(path: string, { signal }: { signal?: AbortSignal }): Promise<OpenFile | "directory" | undefined> {
    if (path === "/") return "directory";
    const url = urlOf(path);
    const request = (start: number, end: number, pin: Record<string, string> = {}): Promise<Response> =>
      send(url, {
        headers: { range: `bytes=${start}-${end - 1}`, "accept-encoding": "identity", ...pin },
        redirect: "manual",
        signal,
      });

    // The first request both finds the file and fetches the bytes that every read starts with.
    let unread: Response | undefined = await request(0, HEAD_BYTES);
    const { status, headers } = unread;
    const discard = (): void => void unread?.body?.cancel().catch(() => {});
    const size = status === 416 ? 0 : extentOf(unread).size;
    const encoded = (headers.get("content-encoding") ?? "identity") !== "identity";
    if (size !== 0 && (!unread.ok || Number.isNaN(size) || encoded)) {
      discard();
      if (status === 404 || status === 410) return undefined;
      throw unread.ok ? fileError("EIO", "the server gives no Content-Length for the plain file") : failure(unread);
    }
    const version = versionOf(unread);
    const strong = version.startsWith('"');

    async function range(start: number, end: number): Promise<ReadableStream<Uint8Array>> {
      const reuse = end <= HEAD_BYTES ? unread : undefined;
      if (reuse) unread = undefined;
      const response = reuse ?? await request(start, end, strong ? { "if-match": version } : {});
      const extent = extentOf(response);
      const same = versionOf(response) === version && extent.size === size;
      if (response.ok && same && extent.first <= start) return slice(response.body!, start - extent.first, end - start);
      await response.body?.cancel();
      throw response.ok || [404, 412, 416].includes(response.status)
        ? fileError("ESTALE", "changed")
        : failure(response);
    }

    const stream = (start: number, end: number): ReadableStream<Uint8Array> => lazyStream(() => range(start, end));
    return { size, identity: "", version, settled: strong, remote: true, stream, close: discard };
  }

  return { open };
}
