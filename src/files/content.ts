// A file inside a file: an archive's member, a mail's attachment, or what a compressed file holds.

/** Bytes that lie in the container as they are, so that any range can be read at once. */
export interface SliceContent {
  /** Where they start in the container. */
  start: number;
  /** Where they end. */
  end: number;
}

/** Bytes that must be produced in order, as by a decompressor. Nothing is pulled until a page needs it. */
export interface StreamContent {
  /** How many there are, if that is known. */
  size?: number;
  /** The last place at or before `position` that `stream` can start from. By default that is always 0. */
  nearest?(position: number): number;
  /** The bytes from `start` on, where `start` is 0 or a place that `nearest` gave. */
  stream(start: number): ReadableStream<Uint8Array>;
}

/** The bytes of a file inside a file. */
export type Content = Uint8Array | SliceContent | StreamContent;

/** A file inside a file, which is read as the file that it is. */
export interface Member {
  /** The name that `part` asks for it by, with `/` between folders. */
  name: string;
  /** Called only for the member that was asked for. */
  open(): Content | Promise<Content>;
}
