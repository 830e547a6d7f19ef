// These follow from what model providers accept, so they are not options.
export const MAX_WHOLE_PDF_PAGES = 10;
export const MAX_WHOLE_PDF_BYTES = 4_500_000;

/** Recognising a page takes seconds, so one call does no more than this many. */
export const MAX_RECOGNISED_PAGES = 10;
