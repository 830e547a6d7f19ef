import type { Lines } from "../kernels/lines.ts";
import * as failures from "./failures.ts";
import { decodeRecord, DROPPABLE, encodeRecord, markRecord } from "./records.ts";
import type { Store } from "./store.ts";

/** Which range a result is, and a hash of its content. */
export interface RepeatMark {
  range: string;
  digest: string;
  /** The digest as a record of format 1 has it, where that differs. */
  inVersion1?(): string;
}

/** These ids guard nothing, and on Node `crypto` takes longer to load than a first read. */
const randomPart = (): number => Math.floor(Math.random() * 2 ** 30);
let ofProcess: string | undefined;
let ids = 0;

function uniqueId(): string {
  ofProcess ??= `${Date.now()}-${randomPart()}-${randomPart()}-${randomPart()}`;
  return `${ofProcess}-${ids++}`;
}

export interface Repeats {
  /** Records a read, and says whether a stub will do. After a stub, the same read gets the content. */
  isRepeat(source: string, mark: RepeatMark, conversation?: string): Promise<boolean>;
  forget(conversation?: string): Promise<void>;
}

/**
 * A record counts only under its conversation's current epoch. So forgetting is one deletion, and a record that
 * the store loses can cost a stub but never cause one.
 */
export function createRepeats(store: Store, lines: () => Promise<Lines>, shared = false): Repeats {
  let instance: string | undefined;
  const scopeOf = (kernel: Lines, conversation?: string): string =>
    conversation === undefined ? instance ??= uniqueId() : kernel.hashText(conversation);

  async function check(
    source: string,
    { range, digest, inVersion1 }: RepeatMark,
    conversation?: string,
  ): Promise<boolean> {
    const kernel = await lines();
    const scope = scopeOf(kernel, conversation);
    const epochKey = `epoch-${scope}`;
    const key = `read-${scope}-${kernel.hashText(`${range} ${source}`)}`;
    const [storedEpoch, seen] = await Promise.all([store.get(epochKey), store.get(key)]);
    let epoch = decodeRecord(markRecord, storedEpoch)?.mark;
    if (!epoch) await store.set(epochKey, encodeRecord({ mark: epoch = uniqueId() }), DROPPABLE);

    const last = decodeRecord(markRecord, seen);
    if (last?.mark === `${epoch} ${last?.v === 1 && inVersion1 ? inVersion1() : digest}`) return store.delete(key);
    await store.set(key, encodeRecord({ mark: `${epoch} ${digest}` }), DROPPABLE);
    return false;
  }

  return {
    isRepeat(source, mark, conversation) {
      if (shared && conversation === undefined) return Promise.resolve(false);
      return check(source, mark, conversation).catch(() => false);
    },
    async forget(conversation) {
      await store.delete(`epoch-${scopeOf(await lines(), conversation)}`).catch((cause) => {
        throw failures.storeDown(cause);
      });
    },
  };
}
