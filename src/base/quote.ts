// deno-lint-ignore-file no-control-regex

/** Control, line-breaking and direction characters, and those that could end a quotation or start a tag. */
const ACTIVE = /[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069<>"]/g;

export function spelledOut(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text from a user or a file, made inert and cut to `maxLength`. */
export function plain(text: string, maxLength: number): string {
  const cut = text.length > maxLength ? text.slice(0, maxLength) + "…" : text;
  return cut.toWellFormed().replace(ACTIVE, spelledOut);
}

/** Text that must stay on one line, cut to `maxLength`. */
export function oneLine(text: string, maxLength: number): string {
  const cut = text.length > maxLength ? text.slice(0, maxLength) + "…" : text;
  return cut.toWellFormed().replace(/\r?\n/g, "<br>").replace(/[\0-\b\n-\x1f\x7f-\x9f\u2028\u2029]/g, spelledOut);
}

export function quote(text: string, maxLength = 1024): string {
  return `"${plain(text, maxLength)}"`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export function byteSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(bytes || 1) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["bytes", "KB", "MB", "GB"][power]}`;
}
