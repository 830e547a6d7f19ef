import { parser } from "@lezer/markdown";
import { blank, childrenOf, type Landmark, type Language } from "../language.ts";

/** Its closing dashes would make a heading of it. */
const FRONT_MATTER = /^---[ \t]*\r?\n(?=[\w#"'])[^]*?\n(---|\.\.\.)[ \t]*(?=\r?\n|$)/;

export const markdown: Language = {
  // Only blocks matter here, and the rest is most of the work.
  parser: parser.configure({ remove: ["Emphasis", "Link", "Image", "LinkEnd", "InlineCode", "HTMLTag", "Entity"] }),
  mask: (text) => ({ parsed: text.replace(FRONT_MATTER, blank) }),
  landmarks(tree, lines) {
    const sections: (Landmark & { level: number })[] = [];
    const open: typeof sections = [];
    for (const node of childrenOf(tree.topNode)) {
      const level = Number(/Heading(\d)$/.exec(node.name)?.[1]);
      if (!level) continue;
      while (open.length && open.at(-1)!.level >= level) open.pop()!.to = node.from;
      const title = lines.opening(node).replace(/^#+\s+|\s#+\s*$|\n\s*[-=]+\s*$/g, "");
      open.push({ from: node.from, to: lines.text.length, title, level });
      sections.push(open.at(-1)!);
    }
    return sections;
  },
};
