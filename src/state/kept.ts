import { LRUCache } from "lru-cache";

const MAX_ENTRIES = 512;

/** What one tool remembers of files to save work, such as line indexes. Any of it may be dropped at any time. */
export class Kept {
  readonly #maxBytes: number;
  #entries?: LRUCache<string, NonNullable<unknown>>;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get<T>(key: string): T | undefined {
    return this.#entries?.get(key) as T | undefined;
  }

  /** `bytes` is about how much memory the value takes. */
  set(key: string, value: NonNullable<unknown>, bytes: number): void {
    this.#entries ??= new LRUCache({ maxSize: this.#maxBytes });
    this.#entries.set(key, value, { size: Math.ceil(bytes) + key.length });
    if (this.#entries.size > MAX_ENTRIES) this.#entries.pop();
  }

  delete(key: string): void {
    this.#entries?.delete(key);
  }
}
