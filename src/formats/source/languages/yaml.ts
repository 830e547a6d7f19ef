import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/yaml";
import { type Collection, labelOf, landmarksIn } from "../data.ts";
import { childrenOf, type Language } from "../language.ts";

function valueIn(node: SyntaxNode): SyntaxNode | null {
  return childrenOf(node).findLast(({ name }) => /(Mapping|Sequence|Anchored|Tagged)$/.test(name)) ?? null;
}

function open(value: SyntaxNode | null): Collection | undefined {
  while (value && /^(Anchored|Tagged)$/.test(value.name)) value = valueIn(value);
  if (!value) return undefined;
  const isList = value.name.endsWith("Sequence");
  const nodes = value.getChildren(isList ? "Item" : "Pair");
  return { isList, members: nodes.map((node) => ({ node, key: node.getChild("Key"), value: valueIn(node) })) };
}

export const yaml: Language = {
  parser,
  landmarks(tree, lines) {
    const documents = tree.topNode.getChildren("Document");
    return documents.flatMap((document, index) => {
      const top = open(valueIn(document));
      const inside = landmarksIn(top, open, lines);
      if (documents.length === 1) return inside;
      // A file of Kubernetes objects tells them apart by their kind and their name.
      const metadata = top?.members.find(({ key }) => key && lines.opening(key) === "metadata");
      const labels = [top, metadata && open(metadata.value)].map((map) => labelOf(map, lines)).filter(Boolean);
      const title = [`Document ${index + 1}`, ...labels].join(", ");
      return [{ from: document.from, to: document.to, title }, ...inside];
    });
  },
};
