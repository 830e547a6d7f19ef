// Values as a spreadsheet displays them.
import { format, getFormatDateInfo, getFormatFromId, isDateFormat, isValidFormat } from "numfmt";
import { fixedPoint } from "./fixed_point.ts";
import { hiddenValue } from "./row_text.ts";

/** Shows a value in one number format. */
export type Display = (value: number | string) => string;

export type Displays = (pattern: string) => Display;

export const NOT_CALCULATED = "A formula with no value before it was saved without being calculated.";

export const DAYS_FROM_1900_TO_1904 = 1462;
/** The serial number of 1 January 10000. A spreadsheet draws only hashes from there on. */
const END_OF_DATES = 2_958_466;
/** Dates and prices repeat down a column, and formatting is the dearest step in reading a cell. */
const MAX_REMEMBERED = 2000;
/** Excel's own limit is 255. */
const MAX_PATTERN_LENGTH = 1000;

/** The pattern of a format that files give by number alone. */
export function builtInPattern(id: number): string {
  // These follow the reader's regional settings, so they are given in the one order that cannot be misread.
  if (id === 22) return "yyyy-mm-dd hh:mm";
  if (id >= 32 && id <= 35) return "h:mm:ss";
  if (id === 14 || id >= 27 && id <= 36 || id >= 50 && id <= 58) return "yyyy-mm-dd";
  return id >= 0 && id < 82 && getFormatFromId(id) || "General";
}

/** All 15 digits that a spreadsheet keeps: how many of them it shows depends on the column's width. */
function general(value: number | string): string {
  if (typeof value === "string") return value;
  const text = String(value);
  return text.length <= 15 ? text : String(Number(value.toPrecision(15)));
}

/** Gives one workbook's way to display values in a pattern. */
export function displays(date1904: boolean): Displays {
  const made = new Map<string, Display>();
  return (pattern) => made.get(pattern) ?? made.set(pattern, displayOf(pattern, date1904)).get(pattern)!;
}

const formatted = (pattern: string, value: number | string): string => format(pattern, value, { throws: false });

function numberFormatter(pattern: string, date1904: boolean): (value: number) => string {
  if (!isDateFormat(pattern)) return (value) => formatted(pattern, value);
  const { year, month, day } = getFormatDateInfo(pattern);
  if (year || month || day) {
    const shift = date1904 ? DAYS_FROM_1900_TO_1904 : 0;
    return (value) => value + shift < END_OF_DATES ? formatted(pattern, value + shift) : general(value);
  }
  // The formatter would wrap a negative time round the clock, or give it two signs.
  const negative = pattern.split(";")[1];
  return (value) => {
    if (value >= 0 || /[<>=]/.test(pattern)) return formatted(pattern, value);
    return negative === undefined || negative === "@" ? `-${formatted(pattern, -value)}` : formatted(negative, -value);
  };
}

function displayOf(pattern: string, date1904: boolean): Display {
  if (/^(general|@|)$/i.test(pattern) || pattern.length > MAX_PATTERN_LENGTH || !isValidFormat(pattern)) return general;
  // A currency's country, as in [$€-407], does not change the separators, though the formatter would have it so.
  pattern = pattern.replace(/\[\$([^\]-]+)-[^\]]*\]/g, "[$$$1]");
  const numberText = numberFormatter(pattern, date1904);
  const shapesText = pattern.includes("@") || pattern.split(";").length > 3;
  const remembered = new Map<number | string, string>();

  function display(value: number | string): string {
    const text = (typeof value === "number" ? numberText(value) : formatted(pattern, value)).trim();
    if (text === "" && value !== 0 && value !== "") return hiddenValue(general(value));
    // Padding lines digits up on a screen, and means nothing here.
    return typeof value === "number" && text.includes("  ") ? text.replace(/ +/g, " ") : text;
  }

  const shortcut = fixedPoint(pattern, display);
  return (value) => {
    if (typeof value === "string") return shapesText ? display(value) : value;
    let text = shortcut?.(value) ?? remembered.get(value);
    if (text === undefined) {
      text = display(value);
      if (remembered.size < MAX_REMEMBERED) remembered.set(value, text);
    }
    return text;
  };
}
