import * as z from "../base/zod.ts";
import { FIELDS } from "./description.ts";
import * as failures from "../base/failures.ts";

/** A part of a picture, in fractions of its width and height from the top left. */
export interface Region {
  /** The left edge, from 0 to 1. */
  x: number;
  /** The top edge, from 0 to 1. */
  y: number;
  /** The width, from 0 to 1. */
  width: number;
  /** The height, from 0 to 1. */
  height: number;
}

/** The arguments of a call. `null` and `""` count as absent, and numbers may come as strings. */
export interface ReadInput {
  /** An absolute path, or a `tool-output:///` URI. */
  file_path: string;
  /** The first line or notebook cell, from 1. */
  offset?: number;
  /** How many lines or cells. */
  limit?: number;
  /** PDF pages, such as `"3"` or `"1-3,7"`. */
  pages?: string;
  /** With `extended`: the last N lines or cells. */
  tail?: number;
  /** With `extended`: the encoding to decode text from. */
  encoding?: string;
  /** With `extended`: a part of an image or of one PDF page, returned at full detail. */
  region?: Region;
  /** With `extended`: a PDF's text layer, or the source of an SVG or a notebook. */
  view?: "text";
}

/** A JSON Schema for an object that takes no other keys. */
export type InputSchema = {
  type: "object";
  properties: Record<string, Record<string, unknown>>;
  required: string[];
  additionalProperties: false;
};

const fraction = z.number().check(z.gte(0), z.lte(1));
const basic = z.strictObject({
  file_path: z.string().check(z.minLength(1)),
  offset: z.optional(z.int().check(z.gte(0))),
  limit: z.optional(z.int().check(z.gte(1))),
  pages: z.optional(z.string()),
});
const withExtras = z.extend(basic, {
  tail: z.optional(z.int().check(z.gte(1))),
  encoding: z.optional(z.string()),
  region: z.optional(z.strictObject({ x: fraction, y: fraction, width: fraction, height: fraction })),
  view: z.optional(z.enum(["text"])),
});

const NUMERIC = new Set(["offset", "limit", "tail", "x", "y", "width", "height"]);

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undoes the usual sloppiness of models, and leaves everything else for the schema to refuse. */
function tidy(raw: unknown, nested = false): unknown {
  if (!isRecord(raw)) return raw;
  const entries = Object.entries(raw).filter(([, value]) => value !== null && value !== undefined && value !== "");
  return Object.fromEntries(entries.map(([key, value]) => {
    if (NUMERIC.has(key) && typeof value === "string" && /^\s*-?\d*\.?\d+\s*$/.test(value)) return [key, Number(value)];
    if (key === "pages" && typeof value === "number") return [key, String(value)];
    return [key, key === "region" && !nested ? tidy(value, true) : value];
  }));
}

export function parseInput(raw: unknown, extended: boolean): ReadInput {
  const schema = extended ? withExtras : basic;
  const parsed = schema.safeParse(tidy(raw));
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    const fields = Object.keys(schema.shape);
    if (issue.path.length) throw failures.badField(issue.path[0] as keyof ReadInput);
    throw issue.code === "unrecognized_keys" ? failures.unknownFields(issue.keys, fields) : failures.notAnObject();
  }
  const input: ReadInput = parsed.data;
  const { region, tail, offset } = input;
  if (input.file_path.includes("\0")) throw failures.badField("file_path");
  if (region && !(region.width && region.height && region.x < 1 && region.y < 1)) throw failures.badField("region");
  if (tail && offset && offset > 1) throw failures.tailWithOffset();
  return input;
}

/** Whether the call asks for particular lines, rather than for the file. */
export function isRanged({ offset, limit, tail }: ReadInput): boolean {
  return (offset ?? limit ?? tail) !== undefined;
}

export function inputSchema(extended: boolean): InputSchema {
  const { $schema: _, ...schema } = z.toJSONSchema(extended ? withExtras : basic) as InputSchema & { $schema?: string };
  for (const [name, property] of Object.entries(schema.properties)) {
    // Bounds that say nothing cost the model tokens, and strict mode refuses `minLength`.
    delete property.maximum;
    delete property.minLength;
    property.description = FIELDS[name as keyof ReadInput].description;
  }
  return schema;
}
