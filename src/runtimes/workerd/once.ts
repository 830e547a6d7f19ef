/** Keeps a bundled file, because a bundle copies its bytes one by one on each import. */
export function once(load: () => Promise<{ default: Uint8Array }>): () => Promise<Uint8Array> {
  let bytes: Uint8Array | undefined;
  return async () => bytes ??= (await load()).default;
}
