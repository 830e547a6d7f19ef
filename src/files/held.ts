// Open files whose content is already at hand.
import type { OpenFile } from "./file_system.ts";

export type Stamp = Pick<OpenFile, "identity" | "version" | "settled">;

export function bytesFile(bytes: Uint8Array, { identity, version, settled }: Stamp): OpenFile {
  return {
    size: bytes.length,
    identity,
    version,
    settled,
    stream: (start, end) =>
      new ReadableStream({
        start(controller) {
          controller.enqueue(bytes.subarray(start, end));
          controller.close();
        },
      }),
    readAt(target, position) {
      const part = bytes.subarray(position, position + target.length);
      target.set(part);
      return part.length;
    },
    close() {},
  };
}

export function blobFile(blob: Blob, stamp: Stamp): OpenFile {
  return { ...stamp, size: blob.size, stream: (start, end) => blob.slice(start, end).stream(), close() {} };
}
