// What the model is told of the tool. With the schema it stays under 900 tokens, which every turn pays.
import { type ReadInput, VIEWS } from "../base/input.ts";
import { MAX_BATCH_FILES, MAX_PICTURES } from "../base/limits.ts";
import { byteSize } from "../base/quote.ts";
import type { Settings } from "../base/settings.ts";
import type { Format } from "../format/format.ts";
import { fieldsOf } from "./arguments.ts";

/** A JSON Schema for an object that takes no other keys. */
export type InputSchema = {
  type: "object";
  properties: Record<string, Record<string, unknown>>;
  required: string[];
  additionalProperties: false;
};

const FIELDS: Record<keyof ReadInput, string> = {
  file_path: "Absolute path, or a tool-output:/// URI from an earlier result.",
  offset: "First line, sheet row or notebook cell, from 1.",
  limit: "How many lines, rows or cells. Omit it for a full page.",
  pages: `PDF or TIFF pages, or slides: "3", "1-3,7" or "12-". At most ${MAX_PICTURES} are drawn.`,
  find:
    "Text or RE2 pattern. Gives only the matching lines with context, 30 matches or limit. Ignores case unless it has a capital.",
  tail: "The last N lines, rows or cells.",
  view:
    `"outline": symbols, headings, bookmarks or sheets, with ranges. "raw": the file's own text, unfolded. "text": a PDF's text, an SVG's source.`,
  part: `Archive member, sheet, table or attachment. Nest with /, as in "a.jar/b.xml".`,
  encoding: `Decode text from this, such as "windows-1252".`,
  region: "Zoom into this part of an image or one page, in fractions from the top left.",
};

const COUNT = { type: "integer", minimum: 1 };
const FRACTION = { type: "number", minimum: 0, maximum: 1 };

const objectOf = (properties: InputSchema["properties"], required: string[]): InputSchema => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});

/** Any other field is a string. */
const TYPES: Partial<Record<keyof ReadInput, Record<string, unknown>>> = {
  offset: { type: "integer" },
  limit: COUNT,
  tail: COUNT,
  view: { type: "string", enum: VIEWS },
  region: objectOf({ x: FRACTION, y: FRACTION, width: FRACTION, height: FRACTION }, ["x", "y", "width", "height"]),
};

export function inputSchema({ extended, relativePaths }: Settings): InputSchema {
  const properties = Object.fromEntries(
    fieldsOf(extended).map((name) => [name, { type: "string", ...TYPES[name], description: FIELDS[name] }]),
  );
  if (relativePaths) properties.file_path.description = FIELDS.file_path.replace("Absolute", "Absolute or relative");
  // A host may change what it is given, and no two fields may share an object.
  return JSON.parse(JSON.stringify(objectOf(properties, ["file_path"])));
}

export function describeTool(
  { limits, overflow, model, dedupe, extended }: Settings,
  formats: readonly Format[],
): string {
  const caps = overflow === "page"
    ? `A result holds up to ${limits.maxLines} lines (or limit), ${byteSize(limits.maxPageBytes)} and ` +
      `${limits.maxTokens} tokens.`
    : `A result holds up to ${limits.maxLines} lines (or limit). Output over ${limits.maxTokens} tokens is refused, ` +
      `and a file over ${byteSize(limits.maxFileBytes)} needs offset or limit.`;
  const summaries = new Set(formats.flatMap(({ summary }) => summary ?? []));
  return [
    `Reads a file: ${[...summaries].join(", ")}.`,
    `Lines come numbered. The number and the tab are not part of the line. ${caps}`,
    extended && `In a long file, use find, tail or view "outline" before you page: they cost far less.`,
    "When more remains, the result names a tool-output:/// URI. Pass it as file_path to continue; it works once.",
    formats.some(({ isPicture }) => isPicture) &&
    (model.images
      ? `Pictures come at most ${limits.maxImageEdge} pixels a side.`
      : "For an image you get its format and size only."),
    dedupe && "Reading the same unchanged lines again gives a short note in their place.",
    "You may analyse and explain code that looks malicious, but do not improve or extend it.",
  ].filter(Boolean).map((line, index) => index ? `- ${line}` : line).join("\n");
}

/** The model has the fields' descriptions from the tool that reads one file. */
export function manySchema({ properties, required }: InputSchema): InputSchema {
  const fields = Object.entries(properties).map(([name, { description: _, ...rest }]) => [name, rest]);
  const items = objectOf(Object.fromEntries(fields), required);
  return objectOf({ files: { type: "array", minItems: 1, maxItems: MAX_BATCH_FILES, items } }, ["files"]);
}

export function describeMany(name: string): string {
  return `Reads up to ${MAX_BATCH_FILES} files in one call, each with the arguments of ${name}. They share one ` +
    "result's budget; a file that is cut gets a URI to continue, and one that fails does not fail the rest.";
}
