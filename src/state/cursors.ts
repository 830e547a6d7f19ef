import { URI_PREFIX } from "../files/source.ts";
import type { Lines } from "../kernels/lines.ts";
import type { ReadError } from "../base/errors.ts";
import type { CallOptions } from "../base/input.ts";
import * as failures from "./failures.ts";
import {
  type CursorRecord,
  cursorRecord,
  decodeRecord,
  DROPPABLE,
  encodeRecord,
  historyRecord,
  LIVE,
} from "./records.ts";
import type { Store } from "./store.ts";

const CURSOR_PREFIX = `${URI_PREFIX}cur_`;
const ID_DIGITS = 39;
const ID = new RegExp(`^\\d{${ID_DIGITS}}$`);
const HISTORY_LENGTH = 200;

export interface Cursors {
  /** A cursor that has no record yet. */
  create(): string;
  /** The record of an unused cursor. */
  follow(cursor: string, options: CallOptions): Promise<CursorRecord>;
  /** False if the store is down. */
  save(cursor: string, record: Omit<CursorRecord, "v">): Promise<boolean>;
  /** Uses a cursor up. If another read got there first, it withdraws `next` and throws. */
  spend(cursor: string, record: CursorRecord, next: string | undefined, conversation?: string): Promise<void>;
}

export function isCursor(path: string): boolean {
  return path.startsWith(CURSOR_PREFIX);
}

/** Stands in a notice until the page is known to need a cursor. It takes as many tokens as any real one. */
export const CURSOR_SLOT: string = CURSOR_PREFIX + "0".repeat(ID_DIGITS);

/** Fills the words with bits that cannot be guessed. */
export type FillRandom = (words: BigUint64Array<ArrayBuffer>) => void;

/** Random words, drawn many at a time because each draw is a costly call. */
const entropy = new BigUint64Array(256);
let entropyLeft = 0;

/**
 * 128 random bits. In decimal every id takes the same number of tokens, so where a page ends does not depend on
 * the id in its notice.
 */
function newCursor(fillRandom: FillRandom): string {
  if (entropyLeft === 0) {
    fillRandom(entropy);
    entropyLeft = entropy.length;
  }
  const bits = entropy[--entropyLeft] << 64n | entropy[--entropyLeft];
  return CURSOR_PREFIX + bits.toString().padStart(ID_DIGITS, "0");
}

const idOf = (cursor: string): string => cursor.slice(CURSOR_PREFIX.length);
const liveKey = (id: string): string => `cursor-${id}`;
const usedKey = (id: string): string => `used-${id}`;
const succeeds = (work: Promise<unknown>): Promise<boolean> => work.then(() => true, () => false);

function unreachable(cause: unknown): never {
  throw failures.storeDown(cause);
}

export function createCursors(
  store: Store,
  lines: () => Promise<Lines>,
  authorize: (source: string, options: CallOptions) => Promise<void>,
  fillRandom: FillRandom = (words) => crypto.getRandomValues(words),
): Cursors {
  function put(cursor: string, record: Omit<CursorRecord, "v">): Promise<boolean> {
    return succeeds(store.set(liveKey(idOf(cursor)), encodeRecord(record), LIVE));
  }

  async function load(key: string, conversation?: string): Promise<CursorRecord | undefined> {
    const record = decodeRecord(cursorRecord, await store.get(key).catch(unreachable));
    return record?.conversation === undefined || record.conversation === conversation ? record : undefined;
  }

  async function alreadyUsed(record: CursorRecord): Promise<ReadError> {
    const fresh = newCursor(fillRandom);
    return failures.usedCursor(record, record.place.inside && await put(fresh, record) ? fresh : undefined);
  }

  /** Racing hops may drop each other's entry; that only leaves a used record to expire by itself. */
  async function remember(id: string, conversation = ""): Promise<void> {
    const key = `history-${(await lines()).hashText(conversation)}`;
    const ids = (decodeRecord(historyRecord, await store.get(key))?.ids ?? "") + id;
    const oldest = ids.length > HISTORY_LENGTH * ID_DIGITS ? ids.slice(0, ID_DIGITS) : "";
    const written = store.set(key, encodeRecord({ ids: ids.slice(oldest.length) }), DROPPABLE);
    await Promise.all([written, ID.test(oldest) && store.delete(usedKey(oldest))]);
  }

  return {
    create: () => newCursor(fillRandom),

    async follow(cursor, options) {
      const id = idOf(cursor);
      if (!ID.test(id)) throw failures.unknownCursor();
      const live = await load(liveKey(id), options.conversation);
      if (live) return live;
      const used = await load(usedKey(id), options.conversation);
      if (!used) throw failures.unknownCursor();
      await authorize(used.source, options);
      throw await alreadyUsed(used);
    },

    save: put,

    async spend(cursor, record, next, conversation) {
      const id = idOf(cursor);
      // The used record is written first, so that a racing read finds one of the two at every moment.
      const kept = await succeeds(store.set(usedKey(id), encodeRecord(record), DROPPABLE));
      if (await store.delete(liveKey(id)).catch(unreachable)) {
        if (kept) await succeeds(remember(id, conversation));
        return;
      }
      if (next) await succeeds(store.delete(liveKey(idOf(next))));
      throw await alreadyUsed(record);
    },
  };
}
