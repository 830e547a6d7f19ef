// From a cell's JSON, of any version and however loosely it keeps to the schema, to its parts.
import stripAnsi from "strip-ansi";
import type { NotebookCell } from "../../base/notebook_results.ts";
import type { Folded } from "./fold.ts";
import type { NotANotebook } from "./skeleton.ts";
import * as wording from "./wording.ts";

type Json = Record<string, unknown>;

export interface EmbeddedPicture {
  /** SVG source, or else base64. */
  data: unknown;
  svg: boolean;
}

/** A cell's source, or one of its attachments or outputs. */
export interface Part {
  kind: "source" | "attachment" | "output";
  /** An attachment's name or an output's type. */
  label: string;
  text: string;
  /** Our words, in place of what cannot be shown. */
  note?: string;
  picture?: EmbeddedPicture;
  /** Made when a page first needs it. */
  folded?: Folded;
}

export interface Cell {
  head: Pick<NotebookCell, "index" | "id" | "cellType" | "executionCount" | "flaw">;
  /** The source always comes first. */
  parts: Part[];
}

export const objectOf = (value: unknown): Json => typeof value === "object" && value !== null ? value as Json : {};
export const listOf = (value: unknown): unknown[] => Array.isArray(value) ? value : [];
export const stringOf = (value: unknown): string | undefined =>
  typeof value === "string" ? value.toWellFormed() : undefined;

/** Notebooks store text as a string or as a list of lines. */
export function textOf(value: unknown, separator = ""): string {
  return stringOf(Array.isArray(value) ? value.filter((line) => typeof line === "string").join(separator) : value) ??
    "";
}

/** A line as a terminal leaves it: after a carriage return, text overwrites the line from its start. */
function redrawn(line: string): string {
  const passes = line.split("\r");
  return passes.reduceRight((shown, pass) => pass.length > shown.length ? shown + pass.slice(shown.length) : shown);
}

/** Each backspace takes back a character, as some progress bars rely on. */
function backspaced(line: string): string {
  const kept: string[] = [];
  for (const character of line) {
    if (character === "\b") kept.pop();
    else kept.push(character);
  }
  return kept.join("");
}

function asSeen(output: string): string {
  const text = stripAnsi(output);
  if (!text.includes("\r") && !text.includes("\b")) return text;
  return text.split("\n").map((line) => redrawn(line.includes("\b") ? backspaced(line) : line)).join("\n")
    .toWellFormed();
}

/** Each in order of preference, under its name in nbformat 4 and then in 3. */
const PICTURE_TYPES = ["image/png", "png", "image/jpeg", "jpeg", "image/webp", "image/gif", "image/svg+xml", "svg"];
const LATEX_TYPES = ["text/latex", "latex"];
const TEXT_TYPES = ["text/plain", "text", "text/markdown", ...LATEX_TYPES];
const HTML_TYPES = ["text/html", "html"];
const BOOKKEEPING = ["output_type", "metadata", "prompt_number", "execution_count"];
/** What Python prints for an object whose real content is in a richer type. */
const OBJECT_REPR = /^<[\w.]+ (object|at 0x)[^\n]{0,40}>$/;
/** Longer JSON is spread over lines, so that its middle can be folded. */
const MAX_JSON_LINE = 2000;

function jsonIn(bundle: Json): string {
  // nbformat 3 stores JSON as text, and 4 as the value itself.
  if (!("application/json" in bundle)) return textOf(bundle.json);
  const line = JSON.stringify(bundle["application/json"]);
  return line.length > MAX_JSON_LINE ? JSON.stringify(bundle["application/json"], null, 1) : line;
}

async function htmlIn(bundle: Json): Promise<string> {
  const html = HTML_TYPES.map((type) => textOf(bundle[type])).find(Boolean);
  return html ? (await import("../html/text.ts")).htmlText(html, ({ alt }) => wording.htmlPicture(alt)) : "";
}

async function bundled(bundle: Json): Promise<Pick<Part, "text" | "note" | "picture">> {
  // Jupyter too shows a formula, and not its picture.
  const pictureType = !LATEX_TYPES.some((type) => bundle[type]) && PICTURE_TYPES.find((type) => bundle[type]);
  if (pictureType) return { text: "", picture: { data: bundle[pictureType], svg: pictureType.includes("svg") } };
  const types = Object.keys(bundle).filter((type) => !BOOKKEEPING.includes(type));
  const widget = types.find((type) => type.includes("jupyter.widget"));
  if (widget) return { text: "", note: wording.richOutput(widget) };
  const texts = TEXT_TYPES.map((type) => asSeen(textOf(bundle[type]))).filter(Boolean);
  const text = texts.find((text) => !OBJECT_REPR.test(text)) || jsonIn(bundle) || await htmlIn(bundle);
  if (text) return { text };
  const rich = types.filter((type) => !TEXT_TYPES.includes(type));
  const named = rich.find((type) => !HTML_TYPES.includes(type)) ?? rich[0];
  return named ? { text: "", note: wording.richOutput(named) } : { text: texts[0] ?? "" };
}

const OLD_OUTPUT_TYPES: Record<string, string> = { pyout: "execute_result", pyerr: "error" };

async function outputPart(output: Json): Promise<Part> {
  const type = stringOf(output.output_type) ?? "display_data";
  const label = Object.hasOwn(OLD_OUTPUT_TYPES, type) ? OLD_OUTPUT_TYPES[type] : type;
  if (label === "stream") return { kind: "output", label, text: asSeen(textOf(output.text)) };
  if (label !== "error") return { kind: "output", label, ...await bundled(objectOf(output.data ?? output)) };
  const [name, value] = [output.ename, output.evalue].map((field) => asSeen(textOf(field)));
  const traceback = asSeen(textOf(output.traceback, "\n"));
  const summary = traceback.includes(name) && traceback.includes(value) ? "" : `${name}: ${value}`;
  return { kind: "output", label, text: [traceback, summary].filter(Boolean).join("\n") };
}

async function attachmentPart([name, bundle]: [string, unknown]): Promise<Part> {
  return { kind: "attachment", label: name.toWellFormed(), ...await bundled(objectOf(bundle)) };
}

/** Jupyter shows consecutive writes to one stream as one, which a progress bar depends on. */
function joinStreams(outputs: Json[]): Json[] {
  const joined: Json[] = [];
  for (const output of outputs) {
    const last = joined.at(-1);
    const isStream = output.output_type === "stream";
    const continues = isStream && last?.output_type === "stream" &&
      (last.name ?? last.stream) === (output.name ?? output.stream);
    if (continues) (last.text as string[]).push(textOf(output.text));
    else joined.push(isStream ? { ...output, text: [textOf(output.text)] } : output);
  }
  return joined;
}

export async function tidyCell(cell: Json, index: number, version: unknown): Promise<Cell> {
  const type = stringOf(cell.cell_type) ?? "raw";
  const hashes = type === "heading" ? `${"#".repeat(Math.min(6, Math.max(1, Number(cell.level) || 1)))} ` : "";
  // nbformat 2 left the line feeds out of its lists of lines.
  const source = hashes + textOf(cell.source ?? cell.input, version === 2 ? "\n" : "").replaceAll("\r\n", "\n");
  const id = stringOf(cell.id);
  const count = cell.execution_count ?? cell.prompt_number;
  return {
    head: {
      index,
      ...id !== undefined && { id },
      cellType: hashes ? "markdown" : type,
      ...typeof count === "number" && { executionCount: count },
    },
    parts: [
      { kind: "source", label: "", text: source },
      ...await Promise.all(Object.entries(objectOf(cell.attachments)).map(attachmentPart)),
      ...await Promise.all(joinStreams(listOf(cell.outputs).map(objectOf)).map(outputPart)),
    ],
  };
}

/** A cell that cannot be parsed is shown as the file has it. */
export function flawedCell(index: number, { why, bytes }: NotANotebook): Cell {
  const text = new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
  return {
    head: { index, cellType: "raw", flaw: wording.cellFlaw(why) },
    parts: [{ kind: "source", label: "", text }],
  };
}
