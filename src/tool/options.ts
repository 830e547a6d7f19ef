import * as z from "../base/zod.ts";
import type { FileSystem } from "../files/file_system.ts";
import type { Permissions } from "../files/permissions.ts";
import type { Store } from "../state/store.ts";
import { DEFAULT_LIMITS, type Limits, MAX_TOKENS_VARIABLE, resolveLimits } from "../base/limits.ts";
import type { WasmLoader } from "../kernels/wasm.ts";

/** Who is calling, and whether they still want the answer. */
export interface CallOptions {
  /** Keeps cursors and repeat reads apart between conversations. */
  conversation?: string;
  /** Aborts the read. */
  signal?: AbortSignal;
}

/** Options of one read. */
export interface ReadOptions extends CallOptions {
  /** Called as each page of a PDF is drawn. */
  onProgress?: (done: number, total: number) => void;
}

/** The host's spilled tool output, which the model reads as `tool-output:///<key>`. */
export interface Blobs {
  /** Returns the blob, or `undefined` if there is none. A key is never a path. */
  open(key: string, options: CallOptions): Promise<Blob | undefined>;
}

/** How a tool behaves. */
export interface ReadToolOptions {
  /** Where relative permission rules start, and where a missing file is looked for. */
  cwd?: string;
  /** What `~` stands for. */
  home?: string;
  /** Which files may be read. By default, any regular file that is not a secret. */
  permissions?: Permissions;
  /** Caps that differ from the defaults. */
  limits?: Partial<Limits>;
  /** Whether text that does not fit is paged (the default) or refused. */
  overflow?: "page" | "error";
  /** What the model accepts. `images` defaults to true, and `pdf` to `images`. */
  model?: { images?: boolean; pdf?: boolean };
  /** Whether a repeat read returns a stub. Default true. */
  dedupe?: boolean;
  /** Whether calls may use `tail`, `encoding`, `region` and `view`. Default false. */
  extended?: boolean;
  /** The encoding of text that is not UTF-8. By default it is detected. */
  encoding?: string;
  /** TrueType or OpenType files for the glyphs that a PDF or an SVG does not bring. */
  fonts?: readonly Uint8Array[];
  /** Where files come from. */
  fileSystem?: FileSystem;
  /** Where cursors and repeat-read records are kept. By default, this tool's memory. */
  store?: Store;
  /** The host's spilled tool output. */
  blobs?: Blobs;
  /** Where WebAssembly comes from. */
  wasm?: WasmLoader;
}

/** The options of the core entry, which has no runtime to take files or WebAssembly from. */
export interface CoreOptions extends ReadToolOptions {
  /** Where files come from. */
  fileSystem: FileSystem;
  /** Where WebAssembly comes from. */
  wasm: WasmLoader;
}

/** What a runtime contributes besides options. */
export interface Host {
  /** Defaults that suit the runtime. */
  limits?: Partial<Limits>;
  /** Reads an environment variable. */
  env?: (name: string) => string | undefined;
  /** Gives the event loop one turn. */
  pause?: () => Promise<void>;
  /** One tool serves many users, so it cannot count as one conversation. */
  shared?: boolean;
}

/** The options that readers and wording depend on, with every default filled in. */
export interface Settings {
  limits: Limits;
  overflow: "page" | "error";
  model: { images: boolean; pdf: boolean };
  dedupe: boolean;
  extended: boolean;
  encoding?: string;
  fonts: readonly Uint8Array[];
  wasm: WasmLoader;
  pause: () => Promise<void>;
}

const rules = z.optional(z.array(z.string().check(z.minLength(1))));
const limit = z.optional(z.int().check(z.gte(1), z.lte(2 ** 31 - 1)));
/** The options where a slip would silently weaken a guard. */
const guarded = z.object({
  permissions: z.optional(
    z.strictObject({
      allow: rules,
      deny: rules,
      authorize: z.optional(z.instanceof(Function)),
      secrets: z.optional(z.enum(["allow", "deny"])),
    }),
  ),
  limits: z.optional(z.strictObject(Object.fromEntries(Object.keys(DEFAULT_LIMITS).map((name) => [name, limit])))),
  overflow: z.optional(z.enum(["page", "error"])),
  fileSystem: z.object({}),
  wasm: z.object({}),
});

export function resolveSettings(options: CoreOptions, host: Host): Settings {
  const [issue] = guarded.safeParse(options).error?.issues ?? [];
  if (issue) {
    const name = [...issue.path, ...issue.code === "unrecognized_keys" ? issue.keys : []].join(".");
    throw new TypeError(
      `The option ${name} is missing, unknown or invalid. Limits are positive 32-bit integers, allow and deny are ` +
        `lists of paths or globs, and overflow is "page" or "error".`,
    );
  }
  const maxTokens = limit.safeParse(Number(host.env?.(MAX_TOKENS_VARIABLE))).data;
  const images = options.model?.images ?? true;
  return {
    limits: resolveLimits(options.limits ?? {}, { ...host.limits, ...maxTokens && { maxTokens } }),
    overflow: options.overflow ?? "page",
    model: { images, pdf: options.model?.pdf ?? images },
    dedupe: options.dedupe ?? true,
    extended: options.extended ?? false,
    encoding: options.encoding,
    fonts: options.fonts ?? [],
    wasm: options.wasm,
    pause: host.pause ?? (() => new Promise((resolve) => setTimeout(resolve))),
  };
}
