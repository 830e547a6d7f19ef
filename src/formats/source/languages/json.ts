import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/json";
import { type Collection, landmarksIn } from "../data.ts";
import { blank, childrenOf, type Language } from "../language.ts";

/** Configuration files have comments and trailing commas, which the grammar lacks. */
const STRING_OR_COMMENT = /"(?:[^"\\\n]+|\\.)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const STRING_OR_LAST_COMMA = /"(?:[^"\\\n]+|\\.)*"?|,(?=\s*[\]}])/g;

const unlessString = (found: string): string => found[0] === '"' ? found : blank(found);

function open(value: SyntaxNode): Collection | undefined {
  if (value.name === "Object") {
    const members = value.getChildren("Property").map((node) => ({
      node,
      key: node.firstChild,
      value: node.lastChild,
    }));
    return { isList: false, members };
  }
  if (value.name !== "Array") return undefined;
  const items = childrenOf(value).filter(({ name }) => /^\w/.test(name));
  return { isList: true, members: items.map((node) => ({ node, value: node })) };
}

export const json: Language = {
  parser,
  mask: (text) => ({
    parsed: text.replace(STRING_OR_COMMENT, unlessString).replace(STRING_OR_LAST_COMMA, unlessString),
  }),
  landmarks: (tree, lines) => childrenOf(tree.topNode).flatMap((value) => landmarksIn(open(value), open, lines)),
};
