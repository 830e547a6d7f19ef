/**
 * The URL of a file of this package, from this folder. In a bundle there is none, and to load the bundle in place of
 * the worker would run the host's program again.
 */
export function ownFile(path: string): string {
  const extension = /\/runtimes\/server\/[\w-]+(\.[jt]s)$/.exec(import.meta.url)?.[1];
  if (extension) return new URL(path.replace(/\.ts$/, extension), import.meta.url).href;
  throw new Error("This program is bundled, so it must import @theus/read/bundled, or leave @theus/read external");
}
