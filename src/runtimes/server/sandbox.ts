// Deno's permissions. Asking first means that a read never prompts; elsewhere everything is granted.

type Descriptor = { name: "read"; path?: string } | { name: "env"; variable: string };

const permissions = (globalThis as { Deno?: { permissions: { querySync(what: Descriptor): { state: string } } } })
  .Deno?.permissions;

export const isDeno: boolean = Boolean(permissions);

export const isNode: boolean = !isDeno && !("Bun" in globalThis);

/** Deno and Bun end a worker only once it has left WebAssembly. */
export const endsWorkersAtOnce: boolean = isNode;

export function granted(what: Descriptor): boolean {
  return !permissions || permissions.querySync(what).state === "granted";
}
