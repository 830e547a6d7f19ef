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

/** A container's own bytes would show its members. So an archive has no text, and a mail only if each may be read. */
async function hasOwnText(quest: Quest, probe: Probe, format: Format, folder: string): Promise<boolean> {
  if (format.showsRaw || !await probe.charset()) return false;
  const reader = await format.load();
  if (!reader.members) return true;
  if (probe.head.includes(0)) return false;
  await (await import("./members.ts")).checkMembers(quest, probe, reader, folder);
  return true;
}

/** The format to read with, which for a raw view or a hop may not be the one that was detected. */
export async function readingFormat(quest: Quest, probe: Probe, detected?: Format, folder = ""): Promise<Format> {
  const { parts: { formats }, input, known } = quest;
  if (known) {
    const format = formats.find(({ name }) => name === known.format);
    if (!format) throw unknownCursor();
    return format;
  }
  const raw = input.view === "raw" && await hasOwnText(quest, probe, detected!, folder);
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
