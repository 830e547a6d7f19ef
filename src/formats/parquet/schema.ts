// The tree of a file's columns. Names may repeat and may hold dots, so a column is known by its place in the tree.
import { type FileMetaData, parquetSchema, type SchemaTree } from "hyparquet";
import { isMapLike } from "hyparquet/src/schema.js";
import { decoding } from "./decoding.ts";

export interface Schema {
  root: SchemaTree;
  /** The way from the root down to each column that has values. A row group has its chunks in this order. */
  leaves: SchemaTree[][];
}

export function schemaOf(metadata: FileMetaData): Schema {
  const leaves: SchemaTree[][] = [];
  function visit(tree: SchemaTree, above: SchemaTree[]): void {
    // A key that is not a plain value cannot name a property, so such a map is shown as the pairs that it is stored as.
    if (isMapLike(tree) && tree.children[0].children[0].children.length) {
      tree.element = { ...tree.element, converted_type: undefined };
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
