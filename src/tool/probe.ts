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

/** What formats see of a file. It lasts as long as the walk, so it looks the current call up on each use. */
export function probeOf(
  { settings, supplies, kept, lines }: Parts,
  walk: Walk,
  subject: Subject,
  input: ReadInput,
): Probe {
  const { name, head } = subject;
  const made = new Map<string, unknown>();
  const once = <T>(key: string, make: () => T): T => (made.has(key) ? made : made.set(key, make())).get(key) as T;
  function keyOf(key: string): string | undefined {
    const { cacheKey } = sourceOf(walk, subject);
    return cacheKey && !walk.readBeside ? `${key} ${cacheKey}` : undefined;
  }
  return {
    name,
    extension: /\.(\w+)$/.exec(name)?.[1].toLowerCase() ?? "",
    head,
    input,
    isText: startsAsUtf8(head),
    limits: settings.limits,
    model: settings.model,
    wasm: supplies,
    get file() {
      return subject.file ?? walk.file;
    },
    get signal() {
      return walk.signal;
    },
    charset: () =>
      once("charset", async () => {
        const context = { source: sourceOf(walk, subject), lines: await lines(), kept };
        return sniffCharset(context, input.encoding, settings.encoding);
      }),
    pace: () => walk.call.source.pace(),
    note: (sentence) => void walk.call.notices.add(sentence),
    run(job, args, from) {
      const { source, jobs } = walk.call;
      return jobs.run(job, args, from instanceof Uint8Array ? from : { ...source, file: from, head: new Uint8Array() });
    },
    once,
    recall: (key) => kept.get(keyOf(key) ?? ""),
    keep(key, value, bytes) {
      if (keyOf(key)) kept.set(keyOf(key)!, value, bytes);
    },
    async openBeside(suffix) {
      if (subject.file) return undefined;
      walk.readBeside = true;
      return await walk.call.openBeside(suffix);
    },
  };
}
