// These follow from what model providers accept, so they are not options.
export const MAX_WHOLE_PDF_PAGES = 10;
export const MAX_WHOLE_PDF_BYTES = 5_000_000;
