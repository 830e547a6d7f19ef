// Finds what a call reads, and its format: the file itself, what it wraps, or the member that `part` names.
import type { CallOptions, ReadInput } from "../base/input.ts";
import type { Format, Probe, Reader } from "../format/format.ts";
import { unknownCursor } from "../state/failures.ts";
import type { Parts } from "./parts.ts";
import { type Subject, WalkProbe } from "./probe.ts";
import type { Walk } from "./walk.ts";

export interface Target {
  subject: Subject;
  probe: Probe;
  format: Format;
  reader: Reader;
  /** What is left of `part` for the format itself, such as a sheet's name. */
  part?: string;
  /** The members on the way to it, each by its full name. Every hop authorizes them again. */
  members: string[];
}

export interface Quest {
  parts: Parts;
  walk: Walk;
  input: ReadInput;
  options: CallOptions;
  /** On a cursor hop, the format that made the last page, and whether that was inside a container. */
  known?: { format: string; inside: boolean };
}

/** The first format that claims the file. The last of a tool's formats claims any. */
export async function detect(formats: readonly Format[], probe: Probe): Promise<Format | undefined> {
  for (const format of formats) {
    const answer = format.detect(probe);
    if (answer && await answer) return format;
  }
}

/** An archive may pass for text with NULs, but its bytes would show its members with no check of their permissions. */
async function hasOwnText(format: Format, probe: Probe): Promise<boolean> {
  if (format.showsRaw || !await probe.charset()) return false;
  return !probe.head.includes(0) || !(await format.load()).members;
}

/** The format to read with, which for a raw view or a hop may not be the one that was detected. */
export async function readingFormat({ parts, input, known }: Quest, probe: Probe, detected?: Format): Promise<Format> {
  const { formats } = parts;
  if (known) {
    const format = formats.find(({ name }) => name === known.format);
    if (!format) throw unknownCursor();
    return format;
  }
  const raw = input.view === "raw" && await hasOwnText(detected!, probe);
  return raw ? formats.find(({ showsRaw }) => showsRaw)! : detected!;
}

export async function findTarget(quest: Quest): Promise<Target> {
  const { parts, walk, input, known } = quest;
  const { name, head } = walk.call.source;
  const subject = { name: parts.sources.baseName(name), head, trail: "" };
  const probe = new WalkProbe(parts, walk, subject, input);
  const detected = known && !known.inside ? undefined : await detect(parts.formats, probe);
  const loaded = await detected?.load();
  if (loaded?.unwrap || (loaded?.members && input.part)) {
    return (await import("./members.ts")).descend(quest, { subject, probe, format: detected! });
  }
  const format = await readingFormat(quest, probe, detected);
  const reader = format === detected ? loaded! : await format.load();
  return { subject, probe, format, reader, part: input.part, members: [] };
}
