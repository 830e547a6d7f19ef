// fzstd moves its whole window after every block, so a log that was flushed line by line, or a frame with a window of
// 128 MB, takes minutes. The window is kept here, where it seldom moves, and lent to fzstd for each block.
import { Decompress } from "fzstd";
import { concat } from "../../base/bytes.ts";

export const LONGEST_BLOCK = 128 * 1024;

/** fzstd holds back a frame's first 18 bytes. These are a header with a window of one block, and four empty blocks. */
const PREAMBLE = concat([[0x28, 0xb5, 0x2f, 0xfd, 0, 7 << 3], new Uint8Array(12)]);

/** The fields of fzstd's state that hold the window, and where its content ends. */
interface FrameState {
  w: Uint8Array;
  e: number;
}

/** Returns a function that decodes a frame's next block, or gives `undefined` if that is damaged. */
export function blockDecoder(window: number): (block: Uint8Array) => Uint8Array | undefined {
  const longestHistory = Math.ceil(1.25 * window) + 4 * LONGEST_BLOCK;
  let history = new Uint8Array();
  let end = 0;

  function remember(bytes: Uint8Array): void {
    if (end + bytes.length > longestHistory) {
      history.copyWithin(0, end - window, end);
      end = window;
    }
    if (end + bytes.length > history.length) {
      const longer = new Uint8Array(Math.min(4 * (end + bytes.length), longestHistory));
      longer.set(history);
      history = longer;
    }
    history.set(bytes, end);
    end += bytes.length;
  }

  const decompress = new Decompress(() => {});
  decompress.push(PREAMBLE);
  const state = (decompress as unknown as { s: FrameState }).s;
  const ownWindow = state.w;
  const decoded: Uint8Array[] = [];
  decompress.ondata = (bytes) => {
    decoded.push(bytes);
    // It moves the window next, so it gets one that is no longer than the block.
    state.w = ownWindow.subarray(0, bytes.length);
  };

  return (block) => {
    [state.w, state.e] = [history, end];
    try {
      decompress.push(block);
    } catch {
      return undefined;
    }
    const bytes = decoded.pop();
    if (bytes) remember(bytes);
    return bytes;
  };
}
