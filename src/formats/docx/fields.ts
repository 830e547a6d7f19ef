// A field is an instruction and then the result that Word last worked out. The result is shown, and nothing is run.
import { attribute, bounded, child, childrenOf, type XmlElement } from "../ooxml/tree.ts";
import { isSet, valueOf } from "./document.ts";

interface Field {
  instruction: string;
  /** The link that its text lies in: its own, or that of a field round it. */
  link: string | undefined;
}

/** The fields that are open, which may nest. */
export class Fields {
  readonly #open: Field[] = [];

  get link(): string | undefined {
    return this.#open.at(-1)?.link;
  }

  instruct(text: string): void {
    const field = this.#open.at(-1);
    if (field) field.instruction += text;
  }

  /** Takes the mark of a field's start, result or end. It returns the value of a form control, which has no result. */
  mark(element: XmlElement): string {
    const type = attribute(element, "w:fldCharType");
    const field = this.#open.at(-1);
    if (type === "begin") this.#open.push({ instruction: "", link: this.link });
    else if (type === "end") this.#open.pop();
    else if (field) {
      field.link = linkOf(field.instruction) ?? field.link;
      field.instruction = "";
    }
    return controlValue(child(element, "w:ffData"));
  }
}

export function linkOf(instruction: string): string | undefined {
  if (!/^\s*HYPERLINK\s/i.test(instruction)) return undefined;
  const words = [...instruction.matchAll(/"([^"]*)"|\S+/g)].map(([whole, quoted]) => quoted ?? whole);
  const address = words.find((word, at) => at > 0 && !/^\\\w$/.test(word) && !/^\\[lot]$/.test(words[at - 1]));
  const anchor = words.includes("\\l") ? `#${words[words.indexOf("\\l") + 1] ?? ""}` : "";
  return address ? address.replaceAll("\\\\", "\\") + anchor : undefined;
}

function controlValue(form: XmlElement | undefined): string {
  const box = child(form, "w:checkBox");
  if (box) return isSet(child(box, "w:checked") ?? child(box, "w:default")) ? "☒" : "☐";
  const list = child(form, "w:ddList");
  const entries = childrenOf(list, "w:listEntry");
  return attribute(
    entries[bounded(valueOf(list, "w:result") ?? valueOf(list, "w:default"), 0, entries.length)],
    "w:val",
  ) ?? "";
}
