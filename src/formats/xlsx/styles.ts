// The number format of each cell style.
import type { Package } from "../ooxml/package.ts";
import { scanXml, unescapeXml } from "../ooxml/xml.ts";
import { builtInPattern, type Display, displays } from "../sheets/values.ts";

/** Gives the way to display a cell, by the index of its style. */
export type Styles = (style: number) => Display;

export async function readStyles(parts: Package, path: string | undefined, date1904: boolean): Promise<Styles> {
  const patterns = new Map<number, string>();
  const formatIds: number[] = [];
  let list = "";
  if (path !== undefined && parts.sizeOf(path) !== undefined) {
    const steps = scanXml(parts.xml(path), {
      open(name, attributes) {
        if (name === "x:numFmts" || name === "x:cellXfs") list = name;
        if (name === "x:xf" && list === "x:cellXfs") formatIds.push(Number(attributes().numFmtId ?? 0));
        if (name !== "x:numFmt" || list !== "x:numFmts") return;
        const { numFmtId, formatCode = "" } = attributes();
        patterns.set(Number(numFmtId), unescapeXml(formatCode));
      },
      close(name) {
        if (name === list) list = "";
      },
      text() {},
    });
    // Tens of thousands of named styles may follow, none of which matters.
    for await (const _ of steps) if (formatIds.length > 0 && list === "") break;
  }

  const displayOf = displays(date1904);
  const made: Display[] = [];
  return (style) => {
    const id = formatIds[style];
    return id === undefined ? displayOf("General") : made[style] ??= displayOf(patterns.get(id) ?? builtInPattern(id));
  };
}
