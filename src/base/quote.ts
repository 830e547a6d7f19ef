/** Control, line-breaking and direction characters, and those that could end a quotation or start a tag. */
const ACTIVE = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069<>"]/gu;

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
  return cut.toWellFormed().replace(/\r?\n/g, "<br>").replace(/[^\P{Cc}\t]|[\p{Zl}\p{Zp}]/gu, spelledOut);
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
