// Takes the text of pages, and draws them.
import type { JobContext } from "../../../jobs/job.ts";
import { type Gate, loadGate } from "../../../pictures/gate.ts";
import type { Drawing, ExtractedPage, Extraction, PagesWanted } from "../jobs.ts";
import { factsOf } from "./attachments.ts";
import { draw, type Sizes, sizesOf } from "./draw.ts";
import { lacksGlyphs } from "./glyphs.ts";
import { openForm, type OpenPage, withOpenPage } from "./open_page.ts";
import { withPdf } from "./pdfium.ts";
import { type Scan, scanOf } from "./scan.ts";
import { textOf } from "./text.ts";

/** A scan's picture is yet to be made, since that has to wait for its decoder. */
type Taken = ExtractedPage & { scan?: Scan & Sizes };

function drawn(open: OpenPage, page: ExtractedPage, gate: Gate, drawing: Drawing): Taken {
  const scan = !drawing.byPdfium && scanOf(open);
  if (scan) return { ...page, scan: { ...scan, ...sizesOf(open, drawing) } };
  const { image, isBlank } = draw(open, gate, drawing);
  const lacksSome = !page.garbled && lacksGlyphs(open, page.text);
  const blank = isBlank && !lacksSome && page.text !== "";
  return { ...page, image, blank, isUndrawn: blank || lacksSome };
}

export async function extractPages(wanted: PagesWanted, context: JobContext): Promise<Extraction> {
  const { drawing, enough = Infinity } = wanted;
  const gate = drawing && await loadGate(context.codecs);
  return withPdf(context, wanted, async (pdf) => {
    const { form, close } = pdf.step(() => openForm(pdf));
    const take = (number: number): Taken | undefined =>
      withOpenPage(pdf, form, number, (open) => {
        const page = textOf(open, number, wanted);
        return drawing ? drawn(open, page, gate!, drawing) : page;
      });

    const pages: ExtractedPage[] = [];
    let length = 0;
    for (const number of wanted.pages) {
      if (number > pdf.pageCount || length > enough) break;
      context.checkpoint();
      const { scan, ...page }: Taken = pdf.step(() => take(number)) ?? { page: number, text: "", isDamaged: true };
      if (scan) page.image = await (await import("./scan_picture.ts")).scanPicture(scan, gate!, drawing!, context);
      pages.push(page);
      length += (page.image?.base64 ?? page.text).length;
      if (drawing) context.progress();
    }
    pdf.step(close);
    return { ...pdf.step(() => factsOf(pdf)), pages };
  });
}
