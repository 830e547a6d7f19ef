import type { Block as ModelBlock } from "@firecrawl/anydoc-wasm";
import type { JobContext } from "../../jobs/job.ts";
import type { Converted } from "../anydoc/job.ts";
import { toDocument } from "../anydoc/library.ts";
import { unplacedPictures } from "../anydoc/pictures.ts";
import { Renderer } from "../anydoc/renderer.ts";
import { type Block, labelled } from "../markdown/blocks.ts";
import type { Shape } from "../markdown/paragraph.ts";
import { streamsOf } from "../office/streams.ts";

/** The library gives a slide's notes as a quotation. */
class SlideRenderer extends Renderer {
  protected override block(block: ModelBlock, shape: Shape): Block[] {
    return block.kind === "blockQuote"
      ? labelled("[notes]", this.blocks(block.blocks ?? []))
      : super.block(block, shape);
  }
}

export async function work(_: null, context: JobContext): Promise<Converted> {
  const bytes = context.read(0, context.size);
  const document = await toDocument(bytes, "ppt", context);
  const renderer = new SlideRenderer(document);
  renderer.note(
    "From a .ppt, comments, charts and link targets are left out, a table is a cell to a line, list numbers are bullets, and slides are " +
      "neither numbered nor marked as hidden. Raised text is not marked, so an exponent may look like another digit. " +
      "A copy saved as .pptx would have them all.",
  );
  return await renderer.finish([
    ...renderer.blocks(),
    ...unplacedPictures(await streamsOf(bytes, ["Pictures"]), renderer.placed),
  ]);
}
