// Takes the text of pages, and draws them.
import type { JobContext } from "../../../jobs/job.ts";
import { type Gate, loadGate } from "../../../pictures/gate.ts";
import type { Drawing, ExtractedPage, Extraction, PagesWanted } from "../jobs.ts";
import { invalidPdf } from "../wording.ts";
import { draw } from "./draw.ts";
import { lacksGlyphs } from "./glyphs.ts";
import { type OpenPage, withForm, withOpenPage } from "./open_page.ts";
import { withPdf } from "./pdfium.ts";
import { textOf } from "./text.ts";

function withPicture(open: OpenPage, page: ExtractedPage, gate: Gate, drawing: Drawing): ExtractedPage {
  const { image, isBlank } = draw(open, gate, drawing);
  const lacksSome = !page.garbled && lacksGlyphs(open, page.text);
  const blank = isBlank && !lacksSome && page.text !== "";
  return { ...page, image, blank, isUndrawn: blank || lacksSome };
}

export async function extractPages(wanted: PagesWanted, context: JobContext): Promise<Extraction> {
  const { drawing, enough = Infinity, lenient } = wanted;
  const gate = drawing && await loadGate(context.codecs);
  return withPdf(context, wanted, (pdf) =>
    withForm(pdf, (form) => {
      const pages: ExtractedPage[] = [];
      let length = 0;
      for (const number of wanted.pages) {
        if (number > pdf.pageCount || length > enough) break;
        context.checkpoint();
        const page = withOpenPage(pdf, form, number, (open) => {
          const page = textOf(open, number, Boolean(drawing));
          return drawing ? withPicture(open, page, gate!, drawing) : page;
        });
        if (!page && !lenient) throw invalidPdf(number);
        pages.push(page ?? { page: number, text: "", isDamaged: true });
        length += (page?.image?.base64 ?? page?.text ?? "").length;
        if (drawing) context.progress();
      }
      return { pageCount: pdf.pageCount, pages };
    }));
}
