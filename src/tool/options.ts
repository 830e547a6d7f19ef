import { DEFAULT_LIMITS, EDGE_LIMITS, type Limits, MAX_TOKENS_VARIABLE, resolveLimits } from "../base/limits.ts";
import type { Picture } from "../base/results.ts";
import type { ReadEvent, Settings } from "../base/settings.ts";
import type { FileSystem } from "../files/file_system.ts";
import type { Permissions } from "../files/permissions.ts";
import type { Blobs } from "../files/sources.ts";
import type { Format } from "../format/format.ts";
import type { Engine } from "../jobs/session.ts";
import type { WasmLoader } from "../kernels/wasm.ts";
import type { FillRandom } from "../state/cursors.ts";
import type { Store } from "../state/store.ts";
import { checkOptions, isLimit } from "./option_checks.ts";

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
  /** Whether calls may use more than `file_path`, `offset`, `limit` and `pages`, and text is folded. Default true. */
  extended?: boolean;
  /** The tool's name. Default `Read`. */
  name?: string;
  /** Whether a line's number is padded to six places, as `cat -n` does. Default `padded`. */
  lineNumbers?: "padded" | "compact";
  /** Whether a relative `file_path` is resolved against `cwd`. By default it is refused. */
  relativePaths?: boolean;
  /** Formats of your own, which are tried before the built-in ones. */
  formats?: readonly Format[];
  /** Called after each read. Its own failure changes nothing. */
  onRead?: (event: ReadEvent) => unknown;
  /** Asked for the password of a locked PDF. */
  password?: (path: string) => Promise<string | undefined> | string | undefined;
  /** Recognises the text of a scan or a picture. `@theus/read/ocr` makes one. */
  ocr?: (picture: Picture) => Promise<string>;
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

/** What an entry contributes besides options. */
export interface Host {
  /** In the order that they are asked. One must show raw text, and the last must claim any file. */
  formats: readonly Format[];
  engine: Engine;
  /** Reads an environment variable. */
  env?: (name: string) => string | undefined;
  /** In place of Web Crypto. */
  fillRandom?: FillRandom;
  /** Gives the event loop one turn. */
  pause?: () => Promise<void>;
  /** Memory is 128 MB, one tool serves many users, and work cannot pass from one request to the next. */
  isEdge?: boolean;
}

function defaultLimits(formats: readonly Format[], { isEdge, env }: Host): Limits {
  const limits = { ...isEdge ? EDGE_LIMITS : DEFAULT_LIMITS };
  for (const format of formats) {
    if (!format.limits) continue;
    for (const [name, [usual, edge]] of Object.entries(format.limits)) {
      limits[name as keyof Limits] = isEdge ? edge : usual;
    }
  }
  const maxTokens = Number(env?.(MAX_TOKENS_VARIABLE));
  return isLimit(maxTokens) ? { ...limits, maxTokens } : limits;
}

/** Throws a `TypeError` for an option that is unknown or invalid. */
export function resolveSettings(options: CoreOptions, host: Host): Settings {
  const own = Array.isArray(options.formats) ? options.formats.filter(Boolean) : [];
  const defaults = defaultLimits(host.formats.concat(own), host);
  checkOptions(options, defaults);
  const { encoding, onRead, password, ocr } = options;
  const images = options.model?.images ?? true;
  return {
    name: options.name ?? "Read",
    limits: resolveLimits(options.limits ?? {}, defaults),
    overflow: options.overflow ?? "page",
    model: { images, pdf: options.model?.pdf ?? images },
    dedupe: options.dedupe ?? true,
    extended: options.extended ?? true,
    lineNumbers: options.lineNumbers ?? "padded",
    relativePaths: options.relativePaths ?? false,
    encoding,
    onRead,
    password,
    ocr,
  };
}
