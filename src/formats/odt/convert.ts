import type { OpenFile } from "../../files/file_system.ts";
import type { ConvertOptions } from "../../format/define.ts";
import type { Piece } from "../../format/pieces.ts";
import { piecesOf } from "../markdown/blocks.ts";
import { Margins } from "../markdown/margins.ts";
import { openContent } from "../odf/content.ts";
import { attribute, child } from "../ooxml/tree.ts";

export { members } from "../ooxml/members.ts";

const BLOCKS = ["text:p", "text:h", "text:list", "table:table-row", "draw:frame", "draw:custom-shape", "draw:g"];

export async function* convert(file: OpenFile, options: ConvertOptions): AsyncGenerator<Piece> {
  const { flow, shared, batches } = await openContent(file, options, BLOCKS);
  for await (const batch of batches) yield* piecesOf(flow.blocks(batch));

  flow.styles.add(child(shared, "office:automatic-styles"));
  const margins = new Margins();
  for (const margin of child(shared, "office:master-styles")?.children.flatMap((page) => page.children) ?? []) {
    const kind = /:(header|footer)/.exec(margin.name)?.[1];
    if (kind && attribute(margin, "style:display") !== "false") {
      yield* piecesOf(margins.once(kind, flow.blocks(margin.children)));
    }
  }
}
