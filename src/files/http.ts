import { MIB } from "../base/limits.ts";
import { fileError, type FileSystem } from "./file_system.ts";
import type { Send } from "./http/requests.ts";

/** Options of {@link httpFiles}. */
export interface HttpFilesOptions {
  /** Sends the requests. Pass one that signs them to read from S3. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** How long the server may send nothing, and the longest `Retry-After` that is waited for. Default 10,000. */
  idleTimeoutMs?: number;
  /** How often in a row a request is repeated after a stall, a broken connection or a busy server. Default 3. */
  retries?: number;
  /** The largest file that is loaded whole because it comes compressed or with no size. Default 32 MiB. */
  maxWholeBytes?: number;
}

const DEFAULTS = { idleTimeoutMs: 10_000, retries: 3, maxWholeBytes: 32 * MIB };

function withDefaults(given: Partial<typeof DEFAULTS>): typeof DEFAULTS {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) {
    if (name in DEFAULTS && Number.isInteger(value) && value >= 0 && value < 2 ** 31) continue;
    throw new TypeError(`The option ${name} of httpFiles is unknown, or is not a 32-bit integer of 0 or more.`);
  }
  return { ...DEFAULTS, ...Object.fromEntries(entries) };
}

/** A URL's user name and password as a header, since most runtimes refuse to fetch a URL that has them. */
function authorizationOf({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  const bytes = `${username}:${password}`.replace(
    /%([\da-f]{2})/gi,
    (_, hex) => String.fromCharCode(parseInt(hex, 16)),
  );
  return { authorization: `Basic ${btoa(bytes)}` };
}

/**
 * The files below a URL, read by Range requests: `/a/b.txt` is `a/b.txt` below `baseUrl`, whose query is kept.
 * Redirects are refused, as they could lead outside it.
 */
export function httpFiles(baseUrl: string | URL, options: HttpFilesOptions = {}): FileSystem {
  const { fetch: ownFetch, ...numbers } = options;
  const settings = withDefaults(numbers);
  const base = new URL(baseUrl);
  const authorization = authorizationOf(base);
  base.username = base.password = "";

  /** Some servers decode a path before they resolve it, or take `\` and `;` as separators. */
  function urlOf(path: string): string {
    if (/(^|[/\\]|%2f|%5c)(\.|%2e){2}($|[/\\;]|%2f|%5c)/i.test(path)) throw fileError("EACCES", "outside the base URL");
    const url = new URL(base);
    url.pathname = base.pathname.replace(/\/$/, "") + path.toWellFormed().split("/").map(encodeURIComponent).join("/");
    return url.href;
  }

  const senderTo = (url: string): Send => (headers, signal) => {
    // Bun would ask for a compressed range. Node repeats the value, which spoils a signature, so a signer gets none.
    const plain = headers.range && !ownFetch ? { "accept-encoding": "identity" } : undefined;
    return (ownFetch ?? fetch)(url, {
      headers: { ...headers, ...authorization, ...plain },
      redirect: "manual",
      signal,
    });
  };

  return {
    async open(path, { signal }) {
      if (path === "/") return "directory";
      return (await import("./http/open.ts")).openRemote({ ...settings, signal, send: senderTo(urlOf(path)) });
    },
  };
}
