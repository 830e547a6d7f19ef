// Values as text. hyparquet rounds decimals and times to what a double or a Date holds, so those are converted here.
import { isUtf8 } from "node:buffer";
import type { SchemaElement } from "hyparquet";
import { asBuffer, viewOf } from "../../base/bytes.ts";
import { blobCell, LONGEST_SHOWN_BLOB, NULL, realCell, textCell } from "../sqlite/cells.ts";
import { MAP_PAIRS } from "./schema.ts";

/** A number that is already written out, and takes no quotes. */
class Numeral {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Conversion = (stored: never) => unknown;

const DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 };
const DAY_MS = 86_400_000;
/** The Julian day of 1970-01-01. */
const EPOCH_DAY = 2_440_588n;

function decimal(stored: number | bigint | Uint8Array, scale: number): Numeral {
  const value = stored instanceof Uint8Array
    ? BigInt.asIntN(8 * stored.length, BigInt(`0x0${asBuffer(stored).toString("hex")}`))
    : BigInt(stored);
  const digits = String(value < 0 ? -value : value).padStart(scale + 1, "0");
  const point = digits.length - scale;
  return new Numeral(`${value < 0 ? "-" : ""}${digits.slice(0, point)}${scale ? "." : ""}${digits.slice(point)}`);
}

/** A count that is beyond any date stays a number, except the largest of its type, which is how DuckDB stores infinity. */
function beyondDates(count: bigint, bits: bigint): string {
  const largest = 2n ** (bits - 1n) - 1n;
  return count === largest ? "infinity" : count === -largest ? "-infinity" : String(count);
}

const date = (days: number): string =>
  new Date(days * DAY_MS).toJSON()?.split("T")[0] ?? beyondDates(BigInt(days), 32n);

/** `ticks` since 1970, each 10^-digits of a second. */
function timestamp(ticks: bigint, digits: number, zone = ""): string {
  const perSecond = 10n ** BigInt(digits);
  const fraction = (ticks % perSecond + perSecond) % perSecond;
  const moment: string | null = new Date(Number((ticks - fraction) / perSecond) * 1000).toJSON();
  if (!moment) return beyondDates(ticks, 64n);
  return moment.slice(0, -5) + (fraction ? `.${String(fraction).padStart(digits, "0").replace(/(000)+$/, "")}` : "") +
    zone;
}

const time = (ticks: bigint, digits: number): string =>
  timestamp(ticks, digits).replace("1970-01-01T", "").replace("1970-01-02T00", "24");

function interval(bytes: Uint8Array): string | Uint8Array {
  if (bytes.length !== 12) return bytes;
  const [months, days, ms] = [0, 4, 8].map((at) => viewOf(bytes).getUint32(at, true));
  return `P${months}M${days}DT${ms / 1000}S`;
}

/** The fewest digits that give the same 32-bit number. */
function float(value: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(9));
}

/** Many writers store text with no mark that it is text. */
function textOrBytes(bytes: Uint8Array): string | Uint8Array {
  const text = isUtf8(bytes) && asBuffer(bytes).toString();
  return text === false || /[^\P{Cc}\t\n\r]/u.test(text) ? bytes : text;
}

/** How a column's stored values become what they stand for, or `undefined` to leave that to hyparquet. */
export function conversionOf(element: SchemaElement): Conversion | undefined {
  const { type, converted_type: old = "", logical_type: logical } = element;
  const [oldKind, oldUnit] = old.split("_");
  const kind = logical?.type ?? oldKind;
  const isBytes = type === "BYTE_ARRAY" || type === "FIXED_LEN_BYTE_ARRAY";
  const isInteger = type === "INT32" || type === "INT64";
  const digits = DIGITS[logical && "unit" in logical ? logical.unit : oldUnit as keyof typeof DIGITS] ?? 3;

  if (kind === "DECIMAL" && (isBytes || isInteger)) {
    const scale = logical?.type === "DECIMAL" ? logical.scale : element.scale;
    return (stored) => decimal(stored, Math.max(0, Math.min(Number(scale) || 0, 1000)));
  }
  if (kind === "TIMESTAMP" && isInteger) {
    const zone = logical?.type === "TIMESTAMP" && !logical.isAdjustedToUTC ? "" : "Z";
    return (ticks) => timestamp(BigInt(ticks), digits, zone);
  }
  if (kind === "TIME" && isInteger) return (ticks) => time(BigInt(ticks), digits);
  if (kind === "DATE" && type === "INT32") return date;
  if (type === "INT96") {
    return (both: bigint) => timestamp(((both >> 64n) - EPOCH_DAY) * BigInt(DAY_MS * 1e6) + BigInt.asIntN(64, both), 9);
  }
  if (kind === "INTERVAL" && isBytes) return interval;
  if (type === "FLOAT") return (value) => new Numeral(realCell(float(value)));
  if (type === "DOUBLE") return (value) => new Numeral(realCell(value));
  if (!isBytes || ["UUID", "FLOAT16", "GEOMETRY", "GEOGRAPHY"].includes(kind)) return undefined;
  return ["STRING", "UTF8", "JSON", "ENUM"].includes(kind) ? (bytes) => asBuffer(bytes).toString() : textOrBytes;
}

/** Like JSON, with exact numbers and with blobs summarised. */
function nested(value: unknown): string {
  if (value === null || value === undefined) return "null";
  if (value instanceof Numeral) return value.text;
  if (value instanceof Uint8Array) {
    return blobCell(value.length, asBuffer(value).toString("hex", 0, LONGEST_SHOWN_BLOB));
  }
  if (typeof value === "string" || value instanceof Date) return JSON.stringify(value);
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return `[${value.map(nested).join()}]`;
  const entries = MAP_PAIRS in value ? (value[MAP_PAIRS] as object[]).map(Object.values) : Object.entries(value);
  return `{${entries.map(([key, inner]) => `${keyOf(key)}:${nested(inner)}`).join()}}`;
}

const keyOf = (key: unknown): string => JSON.stringify(typeof key === "string" ? key : nested(key));

export function cellOf(value: unknown): string {
  if (value === null || value === undefined) return NULL;
  return typeof value === "string" ? textCell(value) : nested(value);
}
