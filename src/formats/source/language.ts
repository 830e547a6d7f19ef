import type { Parser, SyntaxNode, Tree } from "@lezer/common";
import type { Lines } from "./lines.ts";

/** A stretch of the text that the outline names. Those that lie inside it are listed below it. */
export interface Landmark {
  from: number;
  to: number;
  title: string;
  /** A shorter title, for a long outline. */
  brief?: string;
}

/** How the files of one language are outlined. */
export interface Language {
  parser: Parser;
  /**
   * The text without what would mislead the parser, and the text to take titles from if that is not the file's own.
   * Every character keeps its place.
   */
  mask?(text: string): { parsed: string; titled?: string };
  /** In the order of their starts, an outer one before those inside it. */
  landmarks(tree: Tree, lines: Lines): Landmark[];
}

export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (run) => " ".repeat(run.length));
}

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}
