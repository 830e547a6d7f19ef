/** Stops waiting for work that is not ours to cancel, such as a host's callback, once `signal` aborts. */
export function orAbort<T>(work: T | Promise<T>, signal?: AbortSignal): T | Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    Promise.resolve(work).then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    if (signal.aborted) abort();
    else signal.addEventListener("abort", abort, { once: true });
  });
}

/** Long work gives the event loop a turn this often. */
const SLICE_MS = 5;

/** Returns a function to await between steps of long work: it pauses when a turn is due, and throws once aborted. */
export function pacer(pause: () => Promise<void>, signal?: AbortSignal): () => Promise<void> | undefined {
  let due = performance.now() + SLICE_MS;
  return () => {
    if (performance.now() < due) return void signal?.throwIfAborted();
    return pause().then(() => {
      due = performance.now() + SLICE_MS;
      signal?.throwIfAborted();
    });
  };
}
