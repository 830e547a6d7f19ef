// Reaches inside containers. Nothing is unpacked to disk, and nothing is expanded before a page needs it.
import { ReadError } from "../base/errors.ts";
import { MIB } from "../base/limits.ts";
import { bytesOf } from "../files/bytes_of.ts";
import type { Content, Member, SliceContent } from "../files/content.ts";
import type { OpenFile } from "../files/file_system.ts";
import { bytesFile } from "../files/held.ts";
import { SequentialFile } from "../files/sequential.ts";
import { HEAD_BYTES } from "../files/source.ts";
import { overLimit, partNotFound } from "../format/failures.ts";
import type { Probe, Reader } from "../format/format.ts";
import { type Subject, WalkProbe } from "./probe.ts";
import { detect, type Quest, readingFormat, type Target } from "./target.ts";

const MAX_CONTAINERS = 3;
/** Compression is no container, but a file may be made to unwrap to itself. */
const MAX_LEVELS = 8;
/** Content that ends within this is simply held. */
const SMALL_BYTES = MIB;
const MAX_SUGGESTED_FROM = 100_000;

type Level = Pick<Target, "subject" | "probe" | "format">;

function tooDeep(): ReadError {
  const message = `The file is nested past the limit of ${MAX_CONTAINERS} containers. Unpack the outer ones first.`;
  return new ReadError("file_too_large", message);
}

function sliceOf(file: OpenFile, { start, end }: SliceContent): OpenFile {
  const { identity, version, settled, remote, readAt } = file;
  const size = Math.max(0, Math.min(end, file.size) - start);
  return {
    size,
    identity,
    version,
    settled,
    remote,
    stream: (from, to) => file.stream(start + from, start + Math.min(to, size)),
    readAt: readAt &&
      ((target, position) => file.readAt!(target.subarray(0, Math.max(0, size - position)), start + position)),
    close() {},
  };
}

function fileOf(
  { walk }: Quest,
  { probe, subject }: Level,
  content: Content,
): Pick<Subject, "inOrder"> & { file: OpenFile } {
  if (content instanceof Uint8Array) return { file: bytesFile(content, probe.file) };
  if (!("stream" in content)) return { file: sliceOf(probe.file, content), inOrder: subject.inOrder };
  return { file: new SequentialFile(content, probe.file, () => walk.call.source.pace()), inOrder: true };
}

function held(subject: Subject, bytes: Uint8Array): Subject {
  return { ...subject, head: bytes.subarray(0, HEAD_BYTES), file: bytesFile(bytes, subject.file!), inOrder: false };
}

/** For a format that jumps about. The size is checked first where it is known, and while loading where it is not. */
async function whole({ parts, walk }: Quest, subject: Subject): Promise<Subject> {
  const { maxHeldBytes } = parts.settings.limits;
  const file = subject.file!;
  const chunks: Uint8Array[] = [];
  let size = file.size === Infinity ? 0 : file.size;
  for (let at = 0; at < file.size && size <= maxHeldBytes; at += SMALL_BYTES) {
    chunks.push(await bytesOf(file, at, at + SMALL_BYTES));
    size = Math.max(size, at + chunks.at(-1)!.length);
  }
  if (size > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
  const bytes = new Uint8Array(Math.min(size, file.size));
  for (const [index, chunk] of chunks.entries()) {
    bytes.set(chunk, index * SMALL_BYTES);
    await walk.call.source.pace();
  }
  return held(subject, bytes);
}

async function identify(quest: Quest, subject: Subject): Promise<Level> {
  const { parts, walk, input } = quest;
  const probe = new WalkProbe(parts, walk, subject, input);
  // Telling binary formats apart may take reading from the end, which only those that stream never do.
  const asked = subject.inOrder && !await probe.charset()
    ? parts.formats.filter(({ streams }) => streams)
    : parts.formats;
  const format = await detect(asked, probe);
  if (format && (format.streams || !subject.inOrder)) return { subject, probe, format };
  return identify(quest, await whole(quest, subject));
}

async function enter(quest: Quest, outer: Level, member: Member, fullName: string): Promise<Level> {
  const { parts: { sources }, walk, options } = quest;
  await sources.authorizeMember(walk.call.source, fullName, options);
  const { file, inOrder } = fileOf(quest, outer, await member.open());
  walk.owned.push(file);
  const start = await bytesOf(file, 0, inOrder ? SMALL_BYTES : HEAD_BYTES);
  sources.checkMemberContent(walk.call.source, fullName, start);
  const name = member.name.slice(member.name.lastIndexOf("/") + 1);
  const subject = {
    name,
    head: start.subarray(0, HEAD_BYTES),
    file,
    inOrder,
    trail: `${outer.subject.trail}\n${member.name}`,
  };
  return identify(quest, inOrder && start.length < SMALL_BYTES ? held(subject, start) : subject);
}

/** Throws if any member may not be read. A file that is too damaged to list has none. */
export async function checkMembers(quest: Quest, probe: Probe, reader: Reader, folder: string): Promise<void> {
  const { parts: { sources }, walk: { call: { source } }, options } = quest;
  try {
    for await (const member of reader.members!(probe.file, probe)) {
      await sources.authorizeMember(source, folder + member.name, options);
      const content = await member.open();
      if (content instanceof Uint8Array) {
        sources.checkMemberContent(source, folder + member.name, content.subarray(0, HEAD_BYTES));
      }
    }
  } catch (error) {
    if (!(error instanceof ReadError && /^invalid_|_password$/.test(error.code))) throw error;
  }
}

const folderOf = (containers: string[]): string => containers.map((name) => `${name}/`).join("");

const tidy = (name: string): string => name.normalize("NFC").replace(/^(\.?\/)+/, "");

/** The member that `part` names or lies inside, and what is left of `part`. Otherwise, the names that there are. */
async function search(
  { probe }: Level,
  reader: Reader,
  part: string,
): Promise<{ member: Member; rest?: string } | string[]> {
  const wanted = tidy(part);
  const names: string[] = [];
  for await (const member of reader.members!(probe.file, probe)) {
    const name = tidy(member.name);
    if (name === wanted) return { member };
    if (name && wanted.startsWith(`${name}/`)) return { member, rest: wanted.slice(name.length + 1) || undefined };
    if (names.length < MAX_SUGGESTED_FROM) names.push(member.name);
    await probe.pace();
  }
  return names;
}

/** Goes in from the outermost file for as long as there is a wrapper to take off or some of `part` left. */
export async function descend(quest: Quest, level: Level): Promise<Target> {
  let { part } = quest.input;
  const members: string[] = [];
  const containers: string[] = [];
  for (let reader = await level.format.load();; reader = await level.format.load()) {
    const { probe, format } = level;
    let member = await reader.unwrap?.(probe.file, probe);
    const folder = folderOf(containers);
    if (!member && part && reader.members) {
      const found = await search(level, reader, part);
      if (Array.isArray(found) && !format.takes?.includes("part")) throw partNotFound(part, found);
      if (!Array.isArray(found)) {
        ({ member, rest: part } = found);
        containers.push(member.name);
      }
    }
    if (!member) break;
    members.push(folder + member.name);
    if (containers.length > MAX_CONTAINERS || members.length > MAX_LEVELS) throw tooDeep();
    level = await enter(quest, level, member, members.at(-1)!);
  }
  const format = await readingFormat(quest, level.probe, level.format, folderOf(containers));
  return { ...level, format, reader: await format.load(), part, members };
}
