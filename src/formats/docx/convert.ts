import type { OpenFile } from "../../files/file_system.ts";
import type { ConvertOptions } from "../../format/define.ts";
import { invalidDocument, partNotFound } from "../../format/failures.ts";
import type { Piece } from "../../format/pieces.ts";
import { piecesOf } from "../markdown/blocks.ts";
import { openPackage, related } from "../ooxml/package.ts";
import { treesOf } from "../ooxml/tree.ts";
import { Annotations } from "./annotations.ts";
import { BLOCKS, Flow } from "./flow.ts";
import { loadNumbering } from "./numbering.ts";
import { PRUNED, type WordDocument } from "./document.ts";
import { loadStyles } from "./styles.ts";

export { members } from "../ooxml/members.ts";

export async function* convert(file: OpenFile, options: ConvertOptions): AsyncGenerator<Piece> {
  if (options.part !== undefined) throw partNotFound(options.part, []);
  const parts = await openPackage(file, options);
  const main = await parts.main();
  if (!main) throw invalidDocument("it names no main part");
  const relationships = await parts.relationships(main);
  const styles = await loadStyles(parts, related(relationships, "styles"));
  const document: WordDocument = {
    parts,
    styles,
    numbering: await loadNumbering(parts, related(relationships, "numbering"), styles),
    annotations: new Annotations(parts, relationships, (own) => new Flow(document, own)),
    shown: options.intent === "overview" ? new Set() : undefined,
  };

  const body = new Flow(document, relationships);
  for await (const batch of treesOf(parts.xml(main), { select: BLOCKS, ...PRUNED })) {
    yield* piecesOf(body.blocks(batch));
  }
}
