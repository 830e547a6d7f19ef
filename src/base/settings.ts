import type { ReadError } from "./errors.ts";
import type { Limits } from "./limits.ts";
import type { Picture, ReadResult } from "./results.ts";

/** What `onRead` is told of a read. */
export interface ReadEvent {
  /** The arguments, as the model sent them. */
  input: unknown;
  /** The conversation that the call named. */
  conversation?: string;
  /** The result, if there was one. */
  result?: ReadResult;
  /** The failure, if there was none. */
  error?: ReadError;
  /** How long the read took. */
  ms: number;
}

/** The options that readers and wording depend on, with every default filled in. */
export interface Settings {
  name: string;
  limits: Limits;
  overflow: "page" | "error";
  model: { images: boolean; pdf: boolean };
  dedupe: boolean;
  extended: boolean;
  lineNumbers: "padded" | "compact";
  relativePaths: boolean;
  encoding?: string;
  password?: (path: string) => Promise<string | undefined> | string | undefined;
  onRead?: (event: ReadEvent) => unknown;
  ocr?: (picture: Picture) => Promise<string>;
}
