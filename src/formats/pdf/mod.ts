/**
 * PDFs: whole, as drawn pages, or as text.
 *
 * @module
 */
import { MIB } from "../../base/limits.ts";
import type { Format } from "../../format/format.ts";
import { GATE_ASSETS } from "../../pictures/fit.ts";
import { attachmentJob, inspectJob, pagesJob, PDFIUM } from "./jobs.ts";

/** Viewers look this far for the header. */
const HEADER_BYTES = 1024;
/** "%", white space, and the first byte of a UTF-8 mark. */
const OPENINGS = [0x25, 0x20, 9, 10, 12, 13, 0xef];
const lenient = new TextDecoder();

/** PDFs. */
export const pdf: Format = {
  name: "pdf",
  summary: "PDF",
  unit: "page",
  takes: ["pages", "region"],
  limits: { maxPdfBytes: [1024 * MIB, 24 * MIB] },
  jobs: [inspectJob, pagesJob, attachmentJob],
  assets: [...GATE_ASSETS, "callbacks", PDFIUM, "@cwasm/jpeg-turbo/jpeg-turbo.wasm"],
  // Text may mention the header, so there it must come first, with no words after it.
  detect({ head, extension, isText }) {
    if (extension !== "pdf" && !OPENINGS.includes(head[0])) return false;
    const start = lenient.decode(head.subarray(0, HEADER_BYTES));
    if (isText) return /^\s*%PDF-\d\.\d+\s*([\r\n%]|\d+ \d+ obj|$)/.test(start);
    return (extension === "pdf" ? /%PDF-\d/ : /^\s*%PDF-\d\.\d(?! +[a-z])/).test(start);
  },
  load: () => import("./read.ts"),
};
