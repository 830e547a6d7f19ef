// From what a model sent to arguments that can be used.
import { badField, invalid, notAnObject } from "../base/failures.ts";
import { type ReadInput, VIEWS } from "../base/input.ts";
import { plain, quote } from "../base/quote.ts";
import * as v from "../base/schema.ts";
import type { CursorRecord } from "../state/records.ts";
import type { Target } from "./target.ts";

const fraction = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const text = v.optional(v.string());
const BASIC = {
  file_path: v.string(),
  offset: v.optional(v.integer(-Infinity)),
  limit: v.optional(v.integer(1)),
  pages: text,
};
const EXTENDED = {
  ...BASIC,
  find: text,
  tail: v.optional(v.integer(1)),
  view: v.optional(v.picklist(VIEWS)),
  part: text,
  encoding: text,
  region: v.optional(v.strictObject({ x: fraction, y: fraction, width: fraction, height: fraction })),
} satisfies Record<keyof ReadInput, unknown>;
const SCHEMA = v.object(EXTENDED);

export const fieldsOf = (extended: boolean): (keyof ReadInput)[] =>
  Object.keys(extended ? EXTENDED : BASIC) as (keyof ReadInput)[];

const NUMERIC = new Set(["offset", "limit", "tail", "x", "y", "width", "height"]);
const TEXTUAL = new Set(["pages", "find", "part"]);
const MAX_FIND_LENGTH = 1000;

/** What other tools call our fields, in lower case and without underscores. They are suggested, never accepted. */
const MEANT: [RegExp, keyof ReadInput][] = [
  [/path|^file|^uri$|^url$|^cursor$/, "file_path"],
  [/^(start|from|first)?line(number)?$|^(start|offset)/, "offset"],
  [/^(max|num|n)?lines$|^(count|head|length|limit)$/, "limit"],
  [/^(page|slide)/, "pages"],
  [/pattern|search|query|grep|regex|^find$/, "find"],
  [/sheet|table|member|attachment|entry/, "part"],
];

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undoes the usual sloppiness of models, and leaves everything else for the schema to refuse. */
function tidy(raw: Record<string, unknown>, nested = false): Record<string, unknown> {
  const tidied: Record<string, unknown> = Object.create(null);
  for (const [key, value] of Object.entries(raw)) {
    if (value === null || value === undefined || value === "") continue;
    if (NUMERIC.has(key) && typeof value === "string" && /^\s*-?\d*\.?\d+\s*$/.test(value)) tidied[key] = Number(value);
    else if (TEXTUAL.has(key) && typeof value === "number") tidied[key] = String(value);
    else tidied[key] = key === "region" && !nested && isRecord(value) ? tidy(value, true) : value;
  }
  return tidied;
}

function unknownFields(given: Record<string, unknown>, known: string[]): Error {
  const unknown = Object.keys(given).filter((name) => !known.includes(name));
  const corrected = Object.fromEntries(Object.entries(given).filter(([name]) => known.includes(name)));
  for (const name of unknown) {
    const meant = MEANT.find(([pattern]) => pattern.test(name.toLowerCase().replaceAll("_", "")))?.[1];
    if (meant && known.includes(meant)) corrected[meant] ??= given[name];
  }
  const show = (value: unknown): string =>
    typeof value === "string" ? quote(value.replaceAll("\\", "\\\\")) : typeof value === "number" ? `${value}` : "…";
  const call = Object.entries(corrected).map(([name, value]) => `"${name}":${show(value)}`).join(",");
  const listed = unknown.slice(0, 5).map((name) => quote(name, 64)).join(", ");
  const again = corrected.file_path ? ` Call again with {${call}}.` : "";
  return invalid(`Unknown argument ${listed}. The arguments are ${known.join(", ")}.${again}`);
}

export function parseInput(raw: unknown, extended: boolean): ReadInput {
  if (!isRecord(raw)) throw notAnObject();
  const given = tidy(raw);
  const fields = extended ? EXTENDED : BASIC;
  if (Object.keys(given).some((name) => !Object.hasOwn(fields, name))) throw unknownFields(given, fieldsOf(extended));
  const parsed = v.safeParse(SCHEMA, given);
  if (!parsed.success) throw badField(parsed.issues[0].path![0].key as keyof ReadInput);

  const input: ReadInput = parsed.output;
  const { file_path, region, find, tail, offset = 0 } = input;
  if (file_path.includes("\0")) throw badField("file_path");
  if (region && !(region.width && region.height && region.x < 1 && region.y < 1)) throw badField("region");
  if (find && (find.length > MAX_FIND_LENGTH || find.includes("\n"))) throw badField("find");
  if (tail && (offset > 1 || (offset < 0 && offset !== -tail))) {
    throw invalid("tail and offset cannot be used together. Omit one of them.");
  }
  return offset < 0 ? { ...input, offset: undefined, tail: -offset } : input;
}

const unused = (names: string[], why: string): string =>
  `${names.join(" and ")} ${names.length > 1 ? "were" : "was"} not used: ${why}.`;

/** A hop has its own `limit`, and keeps the rest from the call that began the walk. */
export function hopInput(input: ReadInput, { asked, unit }: CursorRecord, notices: Set<string>): ReadInput {
  const kept: ReadInput = { ...asked, file_path: input.file_path, limit: input.limit };
  const changed = (["find", "view", "part", "pages", "tail", "region"] as const)
    .filter((name) => input[name] && input[name] !== kept[name] && (name !== "pages" || unit === "page"));
  if (changed.length) notices.add(unused(changed, "a cursor goes on as it began, so give the file's path"));
  return kept;
}

/** The arguments that cannot apply to the file. */
function foreignFields(input: ReadInput, { format, part }: Target, isSearch: boolean): string[] {
  const { takes = [], isPicture, showsRaw, unit } = format;
  const foreign: string[] = [];
  if (part && !takes.includes("part")) foreign.push("part");
  // Some models send `pages` with every call.
  if (input.pages && !takes.includes("pages") && !showsRaw) foreign.push("pages");
  if (input.region && !takes.includes("region")) foreign.push("region");
  if (input.encoding && !takes.includes("encoding")) foreign.push("encoding");
  if ((isPicture || unit === "page") && !takes.includes("lines") && !isSearch) {
    if ((input.offset ?? 1) > 1) foreign.push("offset");
    if (input.limit) foreign.push("limit");
    if (input.tail) foreign.push("tail");
  }
  if (input.view === "raw" && !showsRaw) foreign.push("view");
  return foreign;
}

/** Names the arguments that cannot apply to the file, or that give way to another. */
export function notesOnUnused(input: ReadInput, target: Target): string[] {
  const { find, view, tail, limit } = input;
  const isSearch = Boolean(find) || view === "outline";
  const foreign = foreignFields(input, target, isSearch);
  const notes = foreign.length ? [unused(foreign, `the file is read as ${plain(target.format.name, 40)}`)] : [];
  if (tail && isSearch) notes.push(unused(["tail"], "pass offset to start later"));
  else if (tail && limit && limit < tail && !foreign.includes("tail")) {
    notes.push(`limit keeps the last ${limit} of the last ${tail}. For earlier ones, pass a positive offset.`);
  }
  if (find && view === "outline") notes.push(unused(["view"], "find comes first"));
  return notes;
}
