// A slide takes its bullets, and any fixed text, from its layout and that layout's master.
import { type Package, related, type Relationships } from "../ooxml/package.ts";
import { attribute, child, descendants, type TreeOptions, type XmlElement } from "../ooxml/tree.ts";

export interface Layout {
  /** The shapes that are drawn as they are on every slide of this layout. */
  fixed: XmlElement[];
  /** The paths of the pictures that are drawn so, such as a logo. */
  pictures: string[];
  /** The list styles behind a placeholder, nearest first. */
  listStyles(placeholder: XmlElement): (XmlElement | undefined)[];
}

export function placeholderOf(shape: XmlElement): XmlElement | undefined {
  return child(shape, "p:nvSpPr", "p:nvPr", "p:ph");
}

/** A placeholder of no stated type takes any content. */
export function roleOf(placeholder: XmlElement | undefined): string | undefined {
  return placeholder && (attribute(placeholder, "type") ?? "obj");
}

export function showsMasterShapes(root: XmlElement | undefined): boolean {
  return !/^(0|false)$/.test(attribute(root, "showMasterSp") ?? "");
}

interface Source {
  root: XmlElement | undefined;
  pictures: string[];
  master: string | undefined;
}

/** Loads each layout, and each master, once. */
export function layoutLoader(parts: Package, options: TreeOptions): (path: string | undefined) => Promise<Layout> {
  async function load(path: string | undefined): Promise<Source> {
    const root = await parts.tree(path, options);
    const relationships: Relationships = path ? await parts.relationships(path) : new Map();
    const ids = descendants(root, "p:pic").map((picture) => attribute(descendants(picture, "a:blip")[0], "r:embed"));
    const pictures = ids.flatMap((id) => relationships.get(id ?? "")?.target ?? []);
    return { root, pictures, master: related(relationships, "slideMaster") };
  }
  const layouts = new Map<string | undefined, Layout>();
  const masters = new Map<string | undefined, Source>();
  return async (path) => {
    if (!layouts.has(path)) {
      const layout = await load(path);
      if (!masters.has(layout.master)) masters.set(layout.master, await load(layout.master));
      layouts.set(path, layoutOf(layout, masters.get(layout.master)!));
    }
    return layouts.get(path)!;
  };
}

function layoutOf({ root: layout, pictures }: Source, { root: master, pictures: masterPictures }: Source): Layout {
  const [own, inherited] = [descendants(layout, "p:sp"), descendants(master, "p:sp")];
  const listStyle = (shape: XmlElement | undefined): XmlElement | undefined => child(shape, "p:txBody", "a:lstStyle");
  const withRole = (shapes: XmlElement[], role: string | undefined): XmlElement | undefined =>
    shapes.find((shape) => roleOf(placeholderOf(shape)) === role);
  return {
    fixed: [...showsMasterShapes(layout) ? inherited : [], ...own].filter((shape) => !placeholderOf(shape)),
    pictures: [...showsMasterShapes(layout) ? masterPictures : [], ...pictures],
    listStyles(placeholder) {
      const role = roleOf(placeholder)!;
      const index = attribute(placeholder, "idx");
      const match = (index && own.find((shape) => attribute(placeholderOf(shape), "idx") === index)) ||
        withRole(own, role);
      if (role !== "body" && role !== "obj") return [listStyle(match)];
      return [listStyle(match), listStyle(withRole(inherited, "body")), child(master, "p:txStyles", "p:bodyStyle")];
    },
  };
}
