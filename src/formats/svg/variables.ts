// resvg knows neither `var()` nor `light-dark()`, and paints black where it meets one. So each is replaced by its value.

const DECLARATION = /(?<![\w-])(--[\w-]{1,100})\s*:([^;{}"'<>]{1,200})/g;
/** A rule for dark screens, or for print, to one level of nesting. */
const MEDIA_RULE = /@media[^{}]{0,200}\{(?:[^{}@]*\{[^{}]*\})*\s*\}/g;
/** An argument that holds no call but plain ones, such as `rgb()`. So calls are replaced from the inside out. */
const ARGUMENT = String.raw`(?:(?!var\(|light-dark\()(?:[^(),<>]|\([^()<>]{0,100}\))){0,200}`;
const VARIABLE = new RegExp(String.raw`\bvar\(\s*(--[\w-]+)\s*(?:,(${ARGUMENT}(?:,${ARGUMENT}){0,20}))?\)`, "g");
const LIGHT_DARK = new RegExp(String.raw`\blight-dark\((${ARGUMENT}),${ARGUMENT}\)`, "g");
/** Variables may be defined by one another, and so double the text with each round. */
const MAX_ROUNDS = 6;
const MAX_ADDED_LENGTH = 1_000_000;

/** `doubtful` names the variables that have no value, or several: which applies to an element is not worked out. */
export function withoutVariables(svg: string): { svg: string; doubtful: string[] } {
  if (!/\b(var|light-dark)\(/.test(svg)) return { svg, doubtful: [] };
  const values = new Map<string, Set<string>>();
  for (const [, name, value] of svg.replace(MEDIA_RULE, "").matchAll(DECLARATION)) {
    values.set(name, (values.get(name) ?? new Set<string>()).add(value.replace("!important", "").trim()));
  }

  const doubtful = new Set<string>();
  let room = MAX_ADDED_LENGTH;
  function valueOf(call: string, name: string, fallback?: string): string {
    const [value = fallback?.trim(), other] = values.get(name) ?? [];
    room -= (value ?? call).length - call.length;
    if (!value || other || room < 0) doubtful.add(name);
    return value && room >= 0 ? value : call;
  }
  for (let round = 0, before = ""; round < MAX_ROUNDS && svg !== before; round++) {
    before = svg;
    svg = svg.replace(VARIABLE, valueOf).replace(LIGHT_DARK, (_, light) => light.trim());
  }
  return { svg, doubtful: [...doubtful] };
}
