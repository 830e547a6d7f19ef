// The tree of a file's columns. Names may repeat and may hold dots, so a column is known by its place in the tree.
import { type FileMetaData, parquetSchema, type SchemaTree } from "hyparquet";
import { isMapLike } from "hyparquet/src/schema.js";
import { decoding } from "./decoding.ts";

/** The name given to the one child of a map. No file can use it, since UTF-8 has no lone surrogate. */
export const MAP_PAIRS = "\ud800";

export interface Schema {
  root: SchemaTree;
  /** The way from the root down to each column that has values. A row group has its chunks in this order. */
  leaves: SchemaTree[][];
}

export function schemaOf(metadata: FileMetaData): Schema {
  const leaves: SchemaTree[][] = [];
  function visit(tree: SchemaTree, above: SchemaTree[]): void {
    // hyparquet would make the keys property names, which loses some of them. So it is given a plain list of pairs.
    if (isMapLike(tree)) {
      const [pairs] = tree.children;
      tree.element = { ...tree.element, converted_type: undefined };
      pairs.element = { ...pairs.element, name: MAP_PAIRS };
    }
    for (const child of tree.children) visit(child, [...above, tree]);
    if (tree.children.length || !above.length) return;
    // hyparquet looks a column up by its path, joined with dots.
    tree.path = [String(leaves.length)];
    leaves.push([...above, tree]);
  }
  return decoding(() => {
    const root = parquetSchema(metadata);
    visit(root, []);
    return { root, leaves };
  });
}
