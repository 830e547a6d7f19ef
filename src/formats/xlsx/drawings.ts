// What floats over a sheet, each at the cell of its top left corner.
import type { Package, Relationships } from "../ooxml/package.ts";
import { paragraphsOf } from "../ooxml/plain_text.ts";
import { attribute, bounded, child, descendants, type XmlElement } from "../ooxml/tree.ts";
import { MAX_COLUMN } from "../sheets/address.ts";
import type { Mark } from "../sheets/model.ts";
import { storedPicture } from "../sheets/pictures.ts";
import { chartText } from "./charts.ts";

type Drawn = Omit<Mark, "row" | "column">;

/** A fallback repeats what is beside it, for older programs. */
const UNNEEDED = new Set(["mc:Fallback", "xdr:spPr", "xdr:style"]);

export async function drawingMarks(parts: Package, path: string | undefined): Promise<Mark[]> {
  const root = await parts.tree(path, { skip: UNNEEDED });
  if (!root) return [];
  const relationships = await parts.relationships(path!);
  const marks: Mark[] = [];
  for (const anchor of root.children) {
    const [from] = descendants(anchor, "xdr:from");
    const row = bounded(child(from, "xdr:row")?.text, 0, 2 ** 31) + 1;
    const column = bounded(child(from, "xdr:col")?.text, 0, MAX_COLUMN - 1) + 1;
    for (const element of shapesIn(anchor)) {
      const drawn = await describe(element, parts, relationships);
      if (drawn) marks.push({ ...drawn, row, column });
    }
    await parts.context.pace();
  }
  return marks;
}

/** Groups are opened. */
function shapesIn(element: XmlElement): XmlElement[] {
  return /^(xdr:pic|xdr:txBody|c:chart|cx:chart|dgm:relIds)$/.test(element.name)
    ? [element]
    : element.children.flatMap(shapesIn);
}

async function describe(element: XmlElement, parts: Package, relationships: Relationships): Promise<Drawn | undefined> {
  const pathOf = (id = ""): string | undefined => {
    const relationship = relationships.get(id);
    return relationship && !relationship.external && parts.sizeOf(relationship.target)
      ? relationship.target
      : undefined;
  };
  switch (element.name) {
    case "xdr:pic": {
      const names = child(element, "xdr:nvPicPr", "xdr:cNvPr");
      const text = attribute(names, "descr") || attribute(names, "title") || attribute(names, "name") || "";
      const path = pathOf(attribute(descendants(element, "a:blip")[0], "r:embed"));
      return { kind: "picture", ...storedPicture(parts, path, text) };
    }
    case "xdr:txBody": {
      const text = paragraphsOf(element).join("\n");
      const links = descendants(element.parent, "a:hlinkClick").map((link) =>
        relationships.get(attribute(link, "r:id") ?? "")?.target
      );
      const targets = [...new Set(links)].map((target) => target ? ` (link: ${target})` : "").join("");
      return text ? { kind: "text box", text: text + targets } : undefined;
    }
    case "dgm:relIds":
      return { kind: "diagram", text: paragraphsOf(await parts.tree(pathOf(attribute(element, "r:dm")))).join("; ") };
    default:
      return { kind: "chart", text: await chartText(parts, pathOf(attribute(element, "r:id"))) };
  }
}
