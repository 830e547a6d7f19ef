// What the core knows of a format. Most are made by `defineFormat`.
import type { ReadInput } from "../base/input.ts";
import type { Limits } from "../base/limits.ts";
import type { Member } from "../files/content.ts";
import type { OpenFile } from "../files/file_system.ts";
import type { Job } from "../jobs/job.ts";
import type { WasmLoader } from "../kernels/wasm.ts";
import type { Charset } from "../paging/charset.ts";
import type { Needle, Passage } from "../paging/find/passage.ts";
import type { OutlineEntry } from "../base/results.ts";
import type { Fit, Gated } from "../pictures/types.ts";
import type { Outcome, Reading } from "./reading.ts";

/** What a format may use while it works on one file. */
export interface FileContext {
  /** The file's name, without its folder. */
  name: string;
  /** Its last extension, in lower case and without the dot. */
  extension: string;
  /** Its first 64 KiB, or all of it if it is shorter. */
  head: Uint8Array;
  /** Aborts when nobody wants the rest. */
  signal: AbortSignal;
  /** The tool's limits, the format's own among them. */
  limits: Limits;
  /** What the model accepts. */
  model: { images: boolean; pdf: boolean };
  /** Compiles the format's `assets`. */
  wasm: WasmLoader;
  /** Await it between steps of long work. It pauses if the event loop is due a turn, and throws once aborted. */
  pace(): Promise<void> | undefined;
  /** Adds a sentence to the notice, such as what could not be shown. */
  note(sentence: string): void;
  /** Runs one of the format's `jobs` off the thread, within the call's time limit. */
  run<Args, Output>(job: Job<Args, Output>, args: Args, input: OpenFile | Uint8Array): Promise<Output>;
  /** Makes a value once for this open file, so that detection and conversion can share it. */
  once<T>(key: string, make: () => T): T;
  /** What an earlier call kept for this very content. */
  recall<T>(key: string): T | undefined;
  /** Keeps data that takes about `bytes` of memory for later calls. It may be dropped, and must not hold the file. */
  keep(key: string, value: NonNullable<unknown>, bytes: number): void;
  /** Asks the `password` option about the file. */
  password(): Promise<string | undefined>;
  /** Opens the file whose path is this one's plus `suffix`, if it exists. Permissions apply, and the core closes it. */
  openBeside(suffix: string): Promise<OpenFile | undefined>;
}

/** What a format is recognised by. */
export interface Probe extends FileContext {
  /** The file, for the few formats that its head does not settle. */
  file: OpenFile;
  /** Whether the file starts as UTF-8 with no NUL. */
  isText: boolean;
  /** How it is text, in whatever encoding, or `undefined` for binary data. */
  charset(): Promise<Charset | undefined>;
  /** The call's arguments. */
  input: ReadInput;
}

/** What is known of a format before its reader is loaded. */
export interface FormatTraits {
  /** Its name, which results and cursors carry. */
  name: string;
  /** Whether the file is of this format. Formats are asked in order, on every read, so test the head first. */
  detect(probe: Probe): boolean | Promise<boolean>;
  /** A few words for the list of formats in the tool's description. */
  summary?: string;
  /**
   * Which of `part`, `pages`, `region` and `encoding` apply. The model is told that any other was not used. `lines`
   * stands for `offset`, `limit` and `tail`, which apply anyway unless the format is of pictures or of pages.
   */
  takes?: readonly ("part" | "pages" | "region" | "encoding" | "lines")[];
  /** What `offset` counts. Default `line`. */
  unit?: "line" | "cell" | "page";
  /**
   * It reads in order, so it can take a compressed member as it comes, whose `size` is `Infinity` until its end is
   * seen. Otherwise such a member is first loaded whole.
   */
  streams?: boolean;
  /** Its library cannot be bundled for workerd, so it has no edge entry. */
  notOnEdge?: boolean;
  /** Limits of its own, by name: the default, and the default where memory is 128 MB. */
  limits?: Record<`max${string}`, readonly [usual: number, edge: number]>;
  /** The work that it does off the thread. */
  jobs?: readonly Job<never, unknown>[];
  /** The `.wasm` and other files that it loads: `package/path`, or the name of one of this package's kernels. */
  assets?: readonly string[];
}

/**
 * A format's way of reading.
 *
 * @internal
 */
export interface Reader {
  /** One page. */
  read(reading: Reading): Promise<Outcome>;
  /** The lines that `find` searches, from the call's offset or from where its cursor points. */
  passages?(reading: Reading, needle: Needle): AsyncIterable<Passage>;
  /** The entries of `view: "outline"`. */
  outline?(reading: Reading): Promise<OutlineEntry[]>;
  /** The files inside. */
  members?(file: OpenFile, context: FileContext): AsyncIterable<Member>;
  /** The one file that this one wraps. */
  unwrap?(file: OpenFile, context: FileContext): Member | Promise<Member>;
  /** For a format of pictures: gates one that lies inside a document or a notebook. */
  gate?(bytes: Uint8Array, fit: Fit, context: FileContext): Promise<Gated>;
}

/** A kind of file that the tool reads. */
export interface Format extends FormatTraits {
  /** Loads its reader, on first use. */
  load(): Promise<Reader>;
  /** It is a format of pictures, and its reader has `gate`. A picture inside a file is offered with no name. */
  isPicture?: boolean;
  /** It shows a file's own text, so `view: "raw"` goes to it. */
  showsRaw?: boolean;
  /** The content of its `assets`, where they are bundled. */
  bundled?: Record<string, () => Promise<WebAssembly.Module | Uint8Array>>;
}
