/** The caps on what a read returns and on the work it may do. Each is a positive integer. */
export interface Limits {
  /** Lines on a page when the call gives no `limit`. Default 2,000. */
  maxLines: number;
  /** `o200k_base` tokens of text in one result. Default 25,000. */
  maxTokens: number;
  /** Bytes of text in one result. By default 51,200 for each 25,000 of `maxTokens`, up to 79,000. */
  maxPageBytes: number;
  /** With `overflow: "error"`, the largest file read with neither `offset` nor `limit`. Default 256 KiB. */
  maxFileBytes: number;
  /** Pixels on a returned picture's longer side. Default 2,000. */
  maxImageEdge: number;
  /** Tokens in a returned picture, at one for each 28 by 28 pixels. Default 4,784. */
  maxImageTokens: number;
  /** Pixels in an image that is decoded. Default 120 million. */
  maxImagePixels: number;
  /** Bytes in an image file. Default 256 MiB. */
  maxImageBytes: number;
  /** Bytes of memory that decoding one image is expected to take. Default 1.5 GiB. */
  maxDecodeBytes: number;
  /** Base64 characters of pictures in one result. Default 8,000,000. */
  maxMediaBytes: number;
  /** Bytes that one document may expand to. Text that is only compressed has no limit. Default 1 GiB. */
  maxExpandedBytes: number;
  /** Bytes of a file or a member that must be held whole in memory. Default 256 MiB. */
  maxHeldBytes: number;
  /** Entries in a container. Default 500,000. */
  maxEntries: number;
  /** Levels of nested XML. Default 512. */
  maxXmlDepth: number;
  /** Milliseconds of decoding and drawing in one call. Default 30,000. */
  timeoutMs: number;
  /** Milliseconds to wait for one answer from the store. Default 2,000. */
  storeTimeoutMs: number;
  /** A format's own limit, such as `maxPdfBytes`. */
  [own: `max${string}`]: number;
}

export const MIB = 1024 * 1024;

export const DEFAULT_LIMITS: Limits = {
  maxLines: 2000,
  maxTokens: 25_000,
  maxPageBytes: 51_200,
  maxFileBytes: 262_144,
  maxImageEdge: 2000,
  maxImageTokens: 4784,
  maxImagePixels: 120_000_000,
  maxImageBytes: 256 * MIB,
  maxDecodeBytes: 1536 * MIB,
  maxMediaBytes: 8_000_000,
  maxExpandedBytes: 1024 * MIB,
  maxHeldBytes: 256 * MIB,
  maxEntries: 500_000,
  maxXmlDepth: 512,
  timeoutMs: 30_000,
  storeTimeoutMs: 2000,
};

/** What fits an isolate of 128 MB. */
export const EDGE_LIMITS: Limits = {
  ...DEFAULT_LIMITS,
  maxImageEdge: 1280,
  maxImagePixels: 50_000_000,
  maxImageBytes: 12 * MIB,
  maxDecodeBytes: 40 * MIB,
  maxHeldBytes: 24 * MIB,
};

export const MAX_TOKENS_VARIABLE = "THEUS_CODE_FILE_READ_MAX_OUTPUT_TOKENS";

// These follow from what model providers accept, so they are not options.
export const MAX_PICTURE_BASE64 = 5_000_000;
export const MAX_PICTURES = 20;
export const MAX_BATCH_FILES = MAX_PICTURES;

/** Hosts commonly cut a tool's output at 80,000 characters. */
const MAX_DERIVED_PAGE_BYTES = 79_000;

export function resolveLimits(given: Partial<Limits>, defaults: Limits): Limits {
  const limits = { ...defaults };
  for (const [name, value] of Object.entries(given)) if (value !== undefined) limits[name as keyof Limits] = value;
  const followed = Math.floor(limits.maxTokens * DEFAULT_LIMITS.maxPageBytes / DEFAULT_LIMITS.maxTokens);
  limits.maxPageBytes = given.maxPageBytes ?? Math.min(followed, MAX_DERIVED_PAGE_BYTES);
  return limits;
}
