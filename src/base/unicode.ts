/**
 * A pattern with Unicode properties, made on first use. A literal's sets are built when its file is parsed, which a
 * first read would wait for.
 */
export function lazyPattern(source: string, flags = ""): () => RegExp {
  let pattern: RegExp | undefined;
  return () => pattern ??= new RegExp(source, `u${flags}`);
}
