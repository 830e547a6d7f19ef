// A quick way to show positive numbers in the commonest formats, such as prices, which the general formatter is slow at.

const LITERAL = /"[^"\d]*"|[\\_*]\D|\[\$[^\]\d-]*\]|[$€£¥ ]/g;
const DIGITS = /^(#,##)?0(?:\.(0{1,6}))?$/;
const PROBES = [1, 0.875, 1234567.891];

/** Gives the text of a value, or `undefined` if that is for `format` to say. */
export type Shortcut = (value: number) => string | undefined;

function grouped(whole: number): string {
  return whole < 1000 ? String(whole) : `${grouped(Math.floor(whole / 1000))},${String(whole % 1000 + 1000).slice(1)}`;
}

/** A shortcut that agrees with `format`, if the pattern is digits with fixed text around them. */
export function fixedPoint(pattern: string, format: (value: number) => string): Shortcut | undefined {
  const [isDigits, isGrouped, zeros = ""] = DIGITS.exec(pattern.replace(LITERAL, "").split(";")[0]) ?? [];
  if (!isDigits || /[<>=]/.test(pattern)) return undefined;
  const [before, after = ""] = format(1).split(zeros ? `1.${zeros}` : "1");
  const scale = 10 ** zeros.length;

  function shortcut(value: number): string | undefined {
    const scaled = value * scale;
    const rounded = Math.round(scaled);
    // A spreadsheet rounds a half by its decimal digits, not its binary ones.
    if (!(scaled >= 1 && scaled < 1e12) || Math.abs(scaled - rounded) > 0.499) return undefined;
    const whole = Math.floor(rounded / scale);
    const fraction = zeros && `.${String(rounded % scale + scale).slice(1)}`;
    return before + (isGrouped ? grouped(whole) : whole) + fraction + after;
  }
  return PROBES.every((value) => (shortcut(value) ?? format(value)) === format(value)) ? shortcut : undefined;
}
