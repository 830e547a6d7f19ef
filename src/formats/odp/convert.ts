import type { OpenFile } from "../../files/file_system.ts";
import type { ConvertOptions } from "../../format/define.ts";
import type { Piece } from "../../format/pieces.ts";
import { type Block, labelled, piecesOf } from "../markdown/blocks.ts";
import { Margins } from "../markdown/margins.ts";
import { Paragraph, PLAIN, plainLines } from "../markdown/paragraph.ts";
import { openContent } from "../odf/content.ts";
import type { Flow } from "../odf/flow.ts";
import { commentBlocks } from "../odf/spans.ts";
import { textInside } from "../odf/text.ts";
import { attribute, child, childrenOf, descendants, type XmlElement } from "../ooxml/tree.ts";

export { members } from "../ooxml/members.ts";

const roleOf = (shape: XmlElement): string => attribute(shape, "presentation:class") ?? "";
const isMargin = (shape: XmlElement): boolean => /^(header|footer|date-time|page-number)$/.test(roleOf(shape));
const isContent = (shape: XmlElement): boolean =>
  shape.name.startsWith("draw:") && !isMargin(shape) && roleOf(shape) !== "title";

export async function* convert(file: OpenFile, options: ConvertOptions): AsyncGenerator<Piece> {
  const { flow, shared, batches } = await openContent(file, options, ["draw:page", "presentation:footer-decl"]);
  const margins = new Margins();
  const footers = new Map<string | undefined, string>();
  const unseenMasters = new Map(
    childrenOf(child(shared, "office:master-styles"), "style:master-page").map((
      each,
    ) => [attribute(each, "style:name"), each]),
  );
  let page = 0;
  for await (const batch of batches) {
    for (const element of batch) {
      if (element.name !== "draw:page") {
        footers.set(attribute(element, "presentation:name") ?? "", element.text);
        continue;
      }
      const { hiddenSlide } = flow.styles.get("drawing-page", attribute(element, "draw:style-name"));
      yield { section: `Slide ${++page}${hiddenSlide ? ", hidden" : ""}`, page };
      const masterName = attribute(element, "draw:master-page-name");
      const fixed = unseenMasters.get(masterName)?.children.filter((shape) => isContent(shape) && !roleOf(shape)) ?? [];
      unseenMasters.delete(masterName);
      const shapes = element.children;
      yield* piecesOf([
        ...shapes.flatMap((shape) => roleOf(shape) === "title" ? title(shape, flow) : []),
        ...flow.blocks(shapes.filter(isContent)),
        ...margins.once("footer", [
          ...plainLines(footers.get(attribute(element, "presentation:use-footer-name")) ?? ""),
          ...flow.blocks(shapes.filter((shape) => roleOf(shape) === "footer")),
        ]),
        ...fixed.flatMap((shape) => margins.once("on the layout", plainLines(textInside(shape)))),
        ...labelled("[notes]", flow.blocks(child(element, "presentation:notes")?.children.filter(isContent) ?? [])),
        ...shapes.flatMap((each) => each.name.endsWith(":annotation") ? commentBlocks(each, flow) : []),
      ]);
    }
  }
}

function title(shape: XmlElement, flow: Flow): Block[] {
  const whole = new Paragraph();
  for (const paragraph of descendants(shape, "text:p")) {
    flow.spans.add(whole, paragraph, PLAIN);
    whole.add("\n", PLAIN);
  }
  return whole.blocks({ heading: 1 });
}
