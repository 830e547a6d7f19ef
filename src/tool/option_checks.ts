// A misspelt option would silently leave a guard open, so every option is checked, at every depth.
import type { Limits } from "../base/limits.ts";
import { isRecord } from "./arguments.ts";
import type { ReadToolOptions } from "./options.ts";

/** What a value should be, and a test of it; or the checks of an object's fields. */
type Check = [expected: string, test: (value: unknown) => boolean] | { [field: string]: Check };

export const isLimit = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 1;

const isText = (value: unknown): boolean => typeof value === "string" && value !== "";
const hasMethods = (...names: string[]) => (value: unknown): boolean =>
  names.every((name) => typeof (value as Record<string, unknown> | null)?.[name] === "function");
const listOf = (test: (item: unknown) => boolean) => (value: unknown): boolean =>
  Array.isArray(value) && value.every(test);
const oneOf = (
  ...values: string[]
): Check => [`"${values.join('" or "')}"`, (value) => values.includes(value as string)];

const FLAG: Check = ["true or false", (value) => typeof value === "boolean"];
const FUNCTION: Check = ["a function", (value) => typeof value === "function"];
const PATH: Check = ["a path", isText];
const RULES: Check = ["a list of paths or globs", listOf(isText)];
const LIMIT: Check = ["a positive integer", isLimit];
/** Timers take no more. */
const MILLISECONDS: Check = ["a positive 32-bit integer", (value) => isLimit(value) && (value as number) < 2 ** 31];

const OPTIONS: Record<Exclude<keyof ReadToolOptions, "limits">, Check> = {
  cwd: PATH,
  home: PATH,
  permissions: { allow: RULES, deny: RULES, authorize: FUNCTION, secrets: oneOf("allow", "deny") },
  overflow: oneOf("page", "error"),
  model: { images: FLAG, pdf: FLAG },
  dedupe: FLAG,
  extended: FLAG,
  name: ["up to 60 letters, digits, - or _", (value) => typeof value === "string" && /^[\w-]{1,60}$/.test(value)],
  lineNumbers: oneOf("padded", "compact"),
  relativePaths: FLAG,
  formats: [
    "a list of what defineFormat returns",
    listOf((format) => hasMethods("detect", "load")(format) && isText(Reflect.get(format!, "name"))),
  ],
  onRead: FUNCTION,
  password: FUNCTION,
  ocr: FUNCTION,
  encoding: ["the name of an encoding", isText],
  fonts: ["a list of Uint8Arrays", listOf((font) => font instanceof Uint8Array)],
  fileSystem: ["a file system", hasMethods("open")],
  store: ["a store, with get, set and delete", hasMethods("get", "set", "delete")],
  blobs: ["an object with open", hasMethods("open")],
  wasm: ["a loader, such as an entry's wasm", hasMethods("module")],
};

function check(value: unknown, wanted: Check, path: string): void {
  if (Array.isArray(wanted)) {
    if (!wanted[1](value)) throw new TypeError(`The option ${path} must be ${wanted[0]}.`);
    return;
  }
  if (!isRecord(value)) throw new TypeError(`The option ${path} must be an object.`);
  for (const [field, inner] of Object.entries(value)) {
    const name = path ? `${path}.${field}` : field;
    if (!Object.hasOwn(wanted, field)) {
      throw new TypeError(`The option ${name} is unknown. There are ${Object.keys(wanted).join(", ")}.`);
    }
    if (inner !== undefined) check(inner, wanted[field], name);
  }
}

export function checkOptions(options: ReadToolOptions, known: Limits): void {
  const limits: Record<string, Check> = {};
  for (const name in options.limits && known) limits[name] = name.endsWith("Ms") ? MILLISECONDS : LIMIT;
  check(options, { ...OPTIONS, limits }, "");
  for (const name of ["fileSystem", "wasm"] as const) check(options[name], OPTIONS[name], name);
}
