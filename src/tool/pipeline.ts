// One read: validate, follow a cursor or resolve a path, authorize and open, find the format, read a page, and store.
import type { ReadInput, ReadOptions } from "../base/input.ts";
import type { ReadResult } from "../base/results.ts";
import { type Source, toReadError } from "../files/source.ts";
import type { Outcome, Reading, Resume } from "../format/reading.ts";
import { JobSession } from "../jobs/session.ts";
import type { Budget } from "../paging/budget.ts";
import * as notices from "../paging/notices.ts";
import { CURSOR_SLOT, isCursor } from "../state/cursors.ts";
import { changedSinceCursor } from "../state/failures.ts";
import type { CursorRecord } from "../state/records.ts";
import { hopInput, notesOnUnused } from "./arguments.ts";
import { gateOf } from "./embedded.ts";
import type { Parts } from "./parts.ts";
import { sourceOf } from "./probe.ts";
import { compare, recordOf, stampOf } from "./stamps.ts";
import { findTarget, type Target } from "./target.ts";
import { type Call, Walk } from "./walk.ts";

/** One call's arguments and caps. */
export interface Request {
  input: ReadInput;
  options: ReadOptions;
  budget: Budget;
}

/** A page that has been read but that has left no trace: no cursor is stored or used up. */
export interface Draft {
  outcome: Outcome;
  source: Source;
  /** Absent if nothing remains, or if the page was cut to do without a cursor. */
  next?: Omit<CursorRecord, "v">;
  resumed?: CursorRecord;
  /** Paused, and worth holding for the next page. */
  walk?: Walk;
}

async function readPage(reading: Reading, { reader, format }: Target): Promise<Outcome> {
  const { find, view } = reading.input;
  if (find) return (await import("../format/find.ts")).findIn(reading, reader, format);
  if (view === "outline") return (await import("../format/outline.ts")).outlineOf(reading, reader, format);
  return reader.read(reading);
}

async function walkFor({ walks }: Parts, call: Call, cursor: string, resume?: Resume): Promise<Walk> {
  const held = resume && walks?.take(cursor);
  if (held && resume.alike && resume.version === call.source.file.version) return (held.resume(call), held);
  await held?.end();
  return new Walk(call);
}

/** Without `withCursor`, a notice names the offset to go on from. */
export async function draft(parts: Parts, request: Request, withCursor = true): Promise<Draft> {
  const { settings, sources, cursors, engine, supplies, kept } = parts;
  const { options, budget } = request;
  const { signal, conversation, onProgress } = options;
  const { file_path } = request.input;
  // A record with any other value would count as damaged, so no cursor would work.
  if (conversation !== undefined && typeof conversation !== "string") {
    throw new TypeError("The option conversation must be a string");
  }
  signal?.throwIfAborted();
  const lines = await parts.lines();

  const resumed = isCursor(file_path) ? await cursors.follow(file_path, options) : undefined;
  const source = await (resumed ? sources.reopen(resumed.source, options) : sources.open(file_path, options));
  if (!source) throw changedSinceCursor(resumed!);
  const opened = [source.file];
  let walk: Walk | undefined;
  try {
    const resume = resumed && compare(resumed, source, lines);
    const notes = new Set(source.renamed ? [notices.realName(source.name)] : []);
    const asked = source.range ? { ...source.range, ...request.input } : request.input;
    const input = resume ? hopInput(asked, resume, notes) : asked;
    const jobs = new JobSession(engine, { supplies, signal, timeoutMs: settings.limits.timeoutMs });
    const openBeside: Call["openBeside"] = async (suffix) => {
      const file = await sources.openBeside(source, suffix, options);
      if (file) opened.push(file);
      return file;
    };
    walk = await walkFor(parts, { source, jobs, lines, notices: notes, openBeside }, file_path, resume);

    for (const member of walk.target?.members ?? []) await sources.authorizeMember(source, member, options);
    const known = resume && { format: resume.place.format, inside: Boolean(resume.nested) };
    const target = walk.target ??= await findTarget({ parts, walk, input, options, known });
    for (const note of resume ? [] : notesOnUnused(input, target)) notes.add(note);
    const outcome = await readPage({
      settings,
      input: input.part === target.part ? input : { ...input, part: target.part },
      source: sourceOf(walk, target.subject),
      probe: target.probe,
      resume,
      cursor: withCursor ? CURSOR_SLOT : undefined,
      notices: notes,
      budget,
      lines,
      jobs,
      kept,
      walk,
      gate: gateOf(parts, walk),
      onProgress,
    }, target);
    signal?.throwIfAborted();

    if (outcome.repeat && input.part) outcome.repeat.range += ` of ${input.part}`;
    const place = withCursor ? outcome.next : undefined;
    const next = place && Object.assign(recordOf(source, input, target, lines), { conversation, place });
    if (!next || !parts.walks || !walk.isWorthHolding) return { outcome, source, next, resumed };
    const held = walk;
    walk = undefined;
    held.pause();
    return { outcome, source, next, resumed, walk: held };
  } catch (error) {
    throw toReadError(source.name, error);
  } finally {
    await walk?.end();
    for (const file of opened) await file.close();
  }
}

/** Stores the next cursor, uses up the last, and turns a repeat into a stub. */
export async function commit(parts: Parts, request: Request, drafted: Draft): Promise<ReadResult> {
  const { cursors, repeats, walks } = parts;
  const { conversation, signal } = request.options;
  const { outcome, source, next, resumed, walk } = drafted;
  const cursor = next && cursors.create();
  if (cursor && !await cursors.save(cursor, next)) {
    await walk?.end();
    // The notice must fit the budget too, so a page without a cursor is cut afresh.
    return commit(parts, request, await draft(parts, request, false));
  }
  if (walk) walks!.hold(cursor!, walk);

  signal?.throwIfAborted();
  const { notice, ...result } = outcome.result;
  const common = { file: stampOf(source, await parts.lines()), ...cursor && { cursor } };
  if (resumed) await cursors.spend(request.input.file_path, resumed, cursor, conversation);
  else if (outcome.repeat && await repeats.isRepeat(source.name, outcome.repeat, conversation)) {
    return { type: "file_unchanged", filePath: result.filePath, ...common, notice: notices.unchanged(cursor) };
  }
  return Object.assign(result, common, notice && { notice: cursor ? notice.replaceAll(CURSOR_SLOT, cursor) : notice });
}

export async function read(parts: Parts, request: Request): Promise<ReadResult> {
  parts.walks?.expire();
  return commit(parts, request, await draft(parts, request));
}
