// Asking a server that may be slow, busy or gone. No message here repeats a URL, which may hold a credential.
import { orAbort } from "../../base/abort.ts";
import { ReadError } from "../../base/errors.ts";
import { codeOf, fileError } from "../file_system.ts";

/** Sends one request. */
export type Send = (headers: Record<string, string>, signal: AbortSignal) => Promise<Response>;

export interface Patience {
  idleTimeoutMs: number;
  retries: number;
  signal?: AbortSignal;
}

/** A response whose body is read under the idle timeout. */
export interface Reply {
  status: number;
  headers: Headers;
  /** The next chunk, or `undefined` at the end. */
  read(): Promise<Uint8Array | undefined>;
  /** Drops what is unread. */
  close(): void;
}

/** A failure that another try may not meet. */
export class Setback extends Error {
  readonly code = "EIO";
  readonly waitMs?: number;

  constructor(message: string, { cause, waitMs }: { cause?: unknown; waitMs?: number } = {}) {
    super(message, { cause });
    this.waitMs = waitMs;
  }
}

const BUSY = [408, 429, 500, 502, 503, 504];
const FIRST_WAIT_MS = 200;

/** `Retry-After` is a number of seconds or a date. */
function requestedWait(headers: Headers): number | undefined {
  const value = headers.get("retry-after") ?? "";
  const ms = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

/** Runtimes put the URL into their own messages, so only a code such as `ECONNREFUSED` is passed on. */
function connectionFailed(cause: unknown): Setback {
  const code = codeOf((cause as Error | undefined)?.cause) ?? codeOf(cause);
  return new Setback(`the connection failed${typeof code === "string" ? `: ${code}` : ""}`, { cause });
}

/** One try. Only time spent waiting for the server counts as idle, so a slow reader is never cut off. */
export async function ask(send: Send, headers: Record<string, string>, patience: Patience): Promise<Reply> {
  const { idleTimeoutMs, signal } = patience;
  const stop = new AbortController();

  async function watched<T>(start: () => Promise<T>): Promise<T> {
    const idle = (): void => stop.abort(new Setback(`the server sent nothing for ${idleTimeoutMs / 1000} seconds`));
    const timer = setTimeout(idle, idleTimeoutMs);
    try {
      return await orAbort(orAbort(start(), stop.signal), signal);
    } catch (error) {
      stop.abort();
      signal?.throwIfAborted();
      throw error instanceof Setback || error instanceof ReadError ? error : connectionFailed(error);
    } finally {
      clearTimeout(timer);
    }
  }

  const response = await watched(() => send(headers, stop.signal));
  const reader = response.body?.getReader();
  const close = (): void => void reader?.cancel().catch(() => {});
  if (BUSY.includes(response.status)) {
    close();
    throw new Setback(`HTTP ${response.status}`, { waitMs: requestedWait(response.headers) });
  }
  const read = async (): Promise<Uint8Array | undefined> => reader && (await watched(() => reader.read())).value;
  return { status: response.status, headers: response.headers, read, close };
}

/** Repeats `attempt` after each setback, while the retries last. */
export async function persist<T>(attempt: () => Promise<T>, { idleTimeoutMs, retries, signal }: Patience): Promise<T> {
  for (let failed = 0;; failed++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Setback) || failed === retries) throw error;
      if (error.waitMs && error.waitMs > idleTimeoutMs) {
        throw fileError("EIO", `${error.message}; the server asks to wait ${Math.ceil(error.waitMs / 1000)} seconds`);
      }
      // Chance keeps parallel reads from coming back all at once.
      await sleep(error.waitMs ?? Math.min(FIRST_WAIT_MS * 2 ** failed * (0.5 + Math.random()), idleTimeoutMs), signal);
    }
  }
}

async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    await orAbort(new Promise((resolve) => timer = setTimeout(resolve, ms)), signal);
  } finally {
    clearTimeout(timer);
  }
}

/** Why a reply that is neither the file nor its absence is of no use. */
export function refusal({ status }: Reply): Error {
  if (status === 401) return fileError("EACCES", "HTTP 401");
  // Without the right to list a bucket, S3 does not say which it is.
  if (status === 403) return fileError("EACCES", "HTTP 403; it may also mean that no such file exists: check the path");
  return fileError("EIO", `HTTP ${status}${status >= 300 && status < 400 ? "; redirects are not followed" : ""}`);
}
