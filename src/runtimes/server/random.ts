import fs from "node:fs";
import process from "node:process";
import type { FillRandom } from "../../state/cursors.ts";
import { isNode } from "./sandbox.ts";

/** Node takes a fifth of a first read to load Web Crypto, which draws on the same source as this device. */
export const fillRandom: FillRandom = (words) => {
  let fd: number | undefined;
  try {
    if (isNode && process.platform !== "win32") fd = fs.openSync("/dev/urandom", "r");
    if (fd !== undefined && fs.readSync(fd, words) === words.byteLength) return;
  } catch {
    // A sandbox may have no such device, and a busy process no free descriptor.
  } finally {
    if (fd !== undefined) fs.closeSync(fd);
  }
  crypto.getRandomValues(words);
};
