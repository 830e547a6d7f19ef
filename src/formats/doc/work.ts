import type { JobContext } from "../../jobs/job.ts";
import type { Converted } from "../anydoc/job.ts";
import { toDocument } from "../anydoc/library.ts";
import { unplacedPictures } from "../anydoc/pictures.ts";
import { Renderer } from "../anydoc/renderer.ts";
import { type Look, type Paragraph, STRIKE, SUPERSCRIPT } from "../markdown/paragraph.ts";
import { streamsOf, withStream } from "../office/streams.ts";
import { wordFile } from "./header.ts";
import { hasSymbols, strikeMarks } from "./marks.ts";
import { sideStories } from "./stories.ts";

class RaisingRenderer extends Renderer {
  protected override text(paragraph: Paragraph, text: string, look: Look): void {
    super.text(paragraph, text, look.style & STRIKE ? { ...look, style: look.style ^ STRIKE | SUPERSCRIPT } : look);
  }
}

export async function work(_: null, context: JobContext): Promise<Converted> {
  const bytes = context.read(0, context.size);
  const [main, table0, table1, data] = await streamsOf(bytes, ["WordDocument", "0Table", "1Table", "Data"]);
  const file = wordFile(main.bytes, [table0.bytes, table1.bytes]);
  const { struck, unmarked } = file ? strikeMarks(file) : { unmarked: true };
  const document = await toDocument(struck ? withStream(bytes, main) : bytes, "doc", context);

  const renderer = new (struck === "raised" ? RaisingRenderer : Renderer)(document);
  renderer.note(
    "From a .doc, charts, equations and drawings are left out, and inserted and hidden text is not marked.",
  );
  if (unmarked) renderer.note("Nor is raised text, so an exponent may look like another digit.");
  if (struck === "deleted") renderer.note("It has tracked changes: deleted text is shown as ~~struck through~~.");
  if (file && hasSymbols(file)) renderer.note("Signs in a symbol font may be missing or wrong, such as m for μ.");
  if (file?.table("plfLfo").length) {
    renderer.note(
      "List numbers are left out in tables, in text boxes and on empty items, and may be too low after an empty item " +
        "or a skipped level.",
    );
  }
  if (!file) renderer.note("Its headers, footers, comments and text boxes are left out too.");
  return await renderer.finish([
    ...renderer.blocks(),
    ...file ? sideStories(file) : [],
    ...unplacedPictures([main, data], renderer.placed),
  ]);
}
