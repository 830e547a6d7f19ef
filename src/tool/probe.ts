import { orAbort } from "../base/abort.ts";
import type { ReadInput } from "../base/input.ts";
import type { OpenFile } from "../files/file_system.ts";
import type { Source } from "../files/source.ts";
import type { Probe } from "../format/format.ts";
import { sniffCharset, startsAsUtf8 } from "../paging/sniff.ts";
import type { Parts } from "./parts.ts";
import type { Walk } from "./walk.ts";

/** A file as a walk knows it: the outermost one, a member, or a picture inside either. */
export interface Subject {
  /** Without its folder. */
  name: string;
  head: Uint8Array;
  /** Absent for the outermost file, which each call opens for itself. */
  file?: OpenFile;
  /** Tells it from the other files inside the outermost one. Empty for that one. */
  trail: string;
  /** Its bytes can only be produced in order. */
  inOrder?: boolean;
}

/** The subject as the current call reads it. */
export function sourceOf({ call: { source } }: Walk, { file, head, trail }: Subject): Source {
  return file ? { ...source, file, head, cacheKey: source.cacheKey && source.cacheKey + trail } : source;
}

/**
 * What formats see of a file. It lasts as long as the walk, so it looks the current call up on each use. It is a class
 * because V8 keeps the getters of an object literal, and all that they reach, until a full collection.
 */
export class WalkProbe implements Probe {
  readonly name: string;
  readonly extension: string;
  readonly head: Uint8Array;
  readonly input: ReadInput;
  readonly isText: boolean;
  readonly limits: Probe["limits"];
  readonly model: Probe["model"];
  readonly wasm: Probe["wasm"];
  readonly #parts: Parts;
  readonly #walk: Walk;
  readonly #subject: Subject;
  readonly #made = new Map<string, unknown>();

  constructor(parts: Parts, walk: Walk, subject: Subject, input: ReadInput) {
    this.name = subject.name;
    this.extension = /\.(\w+)$/.exec(subject.name)?.[1].toLowerCase() ?? "";
    this.head = subject.head;
    this.input = input;
    this.isText = startsAsUtf8(subject.head, walk.call.lines);
    this.limits = parts.settings.limits;
    this.model = parts.settings.model;
    this.wasm = parts.supplies;
    this.#parts = parts;
    this.#walk = walk;
    this.#subject = subject;
  }

  get file(): OpenFile {
    return this.#subject.file ?? this.#walk.file;
  }

  get signal(): AbortSignal {
    return this.#walk.signal;
  }

  #keyOf(key: string): string | undefined {
    const { cacheKey } = sourceOf(this.#walk, this.#subject);
    return cacheKey && !this.#walk.readBeside ? `${key} ${cacheKey}` : undefined;
  }

  charset: Probe["charset"] = () =>
    this.once("charset", () => {
      const [{ kept, settings }, { lines }] = [this.#parts, this.#walk.call];
      const context = { source: sourceOf(this.#walk, this.#subject), lines, kept, isText: this.isText };
      return sniffCharset(context, this.input.encoding, settings.encoding);
    });

  pace: Probe["pace"] = () => this.#walk.call.source.pace();

  note: Probe["note"] = (sentence) => void this.#walk.call.notices.add(sentence);

  run: Probe["run"] = (job, args, from) => {
    const { source, jobs } = this.#walk.call;
    return jobs.run(job, args, from instanceof Uint8Array ? from : { ...source, file: from, head: new Uint8Array() });
  };

  once = <T>(key: string, make: () => T): T => {
    if (!this.#made.has(key)) this.#made.set(key, make());
    return this.#made.get(key) as T;
  };

  recall: Probe["recall"] = (key) => this.#parts.kept.get(this.#keyOf(key) ?? "");

  keep: Probe["keep"] = (key, value, bytes) => {
    const full = this.#keyOf(key);
    if (full) this.#parts.kept.set(full, value, bytes);
  };

  password: Probe["password"] = async () => {
    const { name, signal } = this.#walk.call.source;
    return await orAbort(this.#parts.settings.password?.(name), signal);
  };

  openBeside: Probe["openBeside"] = async (suffix) => {
    if (this.#subject.file) return undefined;
    this.#walk.readBeside = true;
    return await this.#walk.call.openBeside(suffix);
  };
}
