// Tells mail from text that merely starts with a few "Name: value" lines.
import type { Probe } from "../../format/format.ts";

const FIELD = /^([!-9;-~]+):/;
/** Fields that mail programs write, and people who quote or draft a mail do not. */
const MACHINE_FIELDS = ["message-id", "mime-version", "content-type", "received", "return-path"];
const MAIL_FIELDS = ["from", "to", "subject", "date", ...MACHINE_FIELDS];
/** Patches and mailboxes start as mail does, but are wanted as the text that they are. */
const TEXT_EXTENSIONS = ["patch", "diff", "mbox", "mbx"];

const decoder = new TextDecoder();

/** The names of the fields before the first empty line, unless a line there is neither a field nor the rest of one. */
function fieldsOf(lines: string[]): Set<string> | undefined {
  const fields = new Set<string>();
  for (const line of lines) {
    if (line === "") break;
    const field = FIELD.exec(line);
    if (field) fields.add(field[1].toLowerCase());
    else if (!/^[ \t]/.test(line)) return undefined;
  }
  return fields;
}

export function isEml({ head, extension }: Probe): boolean {
  const isNamed = extension === "eml";
  // Nearly every other file is ruled out by its first few bytes.
  const colon = head.subarray(0, 64).indexOf(0x3a);
  if (!isNamed && (colon < 0 || !/^([A-Z]|x-)[\w-]+:\s/.test(decoder.decode(head.subarray(0, colon + 2))))) {
    return false;
  }
  if (TEXT_EXTENSIONS.includes(extension)) return false;
  const text = decoder.decode(head);
  // The last line may be cut short, and a mail saved from a mailbox may keep its "From " line.
  const fields = fieldsOf(text.split(/\r?\n/).slice(text.startsWith("From ") ? 1 : 0, -1));
  if (!fields) return false;
  const count = (names: string[]): number => names.filter((name) => fields.has(name)).length;
  if (isNamed) return count(MAIL_FIELDS) >= 1;
  return fields.has("from") && count(MAIL_FIELDS) >= 4 && count(MACHINE_FIELDS) >= 2;
}
