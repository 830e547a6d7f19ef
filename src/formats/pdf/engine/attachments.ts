// The files that a PDF carries.
import { overLimit } from "../../../format/failures.ts";
import type { JobContext } from "../../../jobs/job.ts";
import type { AttachmentWanted, Facts } from "../jobs.ts";
import { type Pdf, withPdf } from "./pdfium.ts";

const MAX_ATTACHMENTS = 1000;
const XFA_FORM = 2;

export function factsOf({ api, document, pageCount, text }: Pdf): Facts {
  const length = Math.min(MAX_ATTACHMENTS, api.FPDFDoc_GetAttachmentCount(document));
  const attachments = Array.from({ length }, (_, index) => {
    const attachment = api.FPDFDoc_GetAttachment(document, index);
    return text((buffer, size) => api.FPDFAttachment_GetName(attachment, buffer, size)) || `attachment ${index + 1}`;
  });
  return { pageCount, attachments, isXfa: api.FPDF_GetFormType(document) === XFA_FORM };
}

export function attachmentOf(wanted: AttachmentWanted, context: JobContext): Promise<Uint8Array> {
  const { index, maxHeldBytes } = wanted;
  return withPdf(context, wanted, ({ api, document, out, results, bytes, step }) =>
    step(() => {
      const attachment = api.FPDFDoc_GetAttachment(document, index);
      return bytes((buffer, size) => {
        const needed = api.FPDFAttachment_GetFile(attachment, buffer, size, out) && results().getUint32(0, true);
        if (needed > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
        return needed;
      });
    }));
}
