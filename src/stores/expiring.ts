// For stores whose own expiry is late or missing: the deadline travels in front of the value.

export function stamp(value: string, ttlMs: number): string {
  return `${Date.now() + ttlMs} ${value}`;
}

/** The value, unless it is absent or expired. */
export function unstamp(stored: unknown): string | undefined {
  if (typeof stored !== "string" || !(parseInt(stored) > Date.now())) return undefined;
  return stored.slice(stored.indexOf(" ") + 1);
}
