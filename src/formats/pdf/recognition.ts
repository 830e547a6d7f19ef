import type { PdfPage } from "../../base/page_results.ts";
import type { Reading } from "../../format/reading.ts";
import { extract } from "./extract.ts";

export const needsRecognition = ({ scanned, garbled }: PdfPage): boolean => Boolean(scanned || garbled);

/** A page with the text that is recognised in it. Needs `settings.ocr`. */
export async function recognisedPage(reading: Reading, scan: PdfPage): Promise<PdfPage> {
  const { recognise } = await import("../../format/recognised.ts");
  const text = await recognise(reading, `page ${scan.page}`, async (fit) => {
    const { pages } = await extract(reading, { pages: [scan.page], drawing: { fit, fine: true } });
    return pages[0].image!;
  });
  // What little text the page has of its own is exact, and may not have been drawn.
  const own = scan.garbled ? [] : scan.text.split("\n").filter((line) => !text.includes(line));
  return { ...scan, text: [text, ...own].filter(Boolean).join("\n"), recognised: true };
}
