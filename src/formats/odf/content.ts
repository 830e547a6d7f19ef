// Opens an OpenDocument package and streams its content.
import type { OpenFile } from "../../files/file_system.ts";
import type { ConvertOptions } from "../../format/define.ts";
import { partNotFound } from "../../format/failures.ts";
import { openPackage } from "../ooxml/package.ts";
import { child, descendants, treesOf, type XmlElement } from "../ooxml/tree.ts";
import { refuseEncrypted } from "./encryption.ts";
import { Flow } from "./flow.ts";
import { objectLines } from "./objects.ts";

const SKIP = new Set([
  "draw:enhanced-geometry",
  "style:graphic-properties",
  "style:paragraph-properties",
  "office:forms",
]);

export interface Content {
  flow: Flow;
  /** The root of the part that holds the shared styles and the headers and footers. */
  shared: XmlElement | undefined;
  /** The selected elements, each ready for `flow`. */
  batches: AsyncGenerator<XmlElement[]>;
}

export async function openContent(file: OpenFile, options: ConvertOptions, select: string[]): Promise<Content> {
  if (options.part !== undefined) throw partNotFound(options.part, []);
  const parts = await openPackage(file, options);
  await refuseEncrypted(parts);
  const flow = new Flow({ parts, shown: options.intent === "overview" ? new Set() : undefined });
  const shared = await parts.tree("styles.xml", { skip: SKIP, textNodes: true });
  flow.styles.add(child(shared, "office:styles"));

  async function* batches(): AsyncGenerator<XmlElement[]> {
    const trees = {
      select: new Set([...select, "office:automatic-styles", "text:tracked-changes"]),
      skip: SKIP,
      textNodes: true,
    };
    for await (const batch of treesOf(parts.xml("content.xml"), trees)) {
      const wanted: XmlElement[] = [];
      for (const element of batch) {
        if (element.name === "office:automatic-styles") flow.styles.add(element);
        else if (element.name === "text:tracked-changes") flow.spans.track(element);
        else wanted.push(element);
        // A formula stands in its line, so it must be at hand before the line is mapped.
        for (const object of descendants(element, "draw:object")) {
          flow.objects.set(object, await objectLines(parts, object));
        }
      }
      yield wanted;
    }
  }
  return { flow, shared, batches: batches() };
}
