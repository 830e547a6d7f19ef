import { Worker } from "node:worker_threads";
import type { Picture } from "../../base/results.ts";
import { ownFile } from "../../runtimes/server/own_file.ts";
import type { Installed } from "./worker.ts";

/** Never called. Deno fetches only the modules that some module names. */
export const NAMED_FOR_DENO = (): unknown => import("./worker.ts");

function startWorker(workerData: Installed): Worker {
  const url = ownFile("../../../src/integrations/ocr/worker.ts");
  const source = `import { serve } from ${JSON.stringify(url)}; serve();`;
  return new Worker(new URL(`data:text/javascript,${encodeURIComponent(source)}`), {
    execArgv: [],
    env: {},
    workerData,
  });
}

/** The worker keeps the process alive only while it has a picture. */
function ask(worker: Worker, picture: Picture): Promise<string> {
  worker.ref();
  return new Promise<string>((resolve, reject) => {
    worker.once("message", ({ text, error }) => error === undefined ? resolve(text) : reject(new Error(error)));
    worker.once("error", reject).once("exit", () => reject(new Error("The recognition worker ended.")));
    worker.postMessage(picture);
  }).finally(() => {
    for (const event of ["message", "error", "exit"]) worker.removeAllListeners(event);
    worker.unref();
  });
}

/** Takes pictures in turn, on a thread that starts with the first. */
export function recogniser(files: Installed): (picture: Picture) => Promise<string> {
  let worker: Worker | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  return (picture) => {
    const text = queue.then(() => ask(worker ??= startWorker(files), picture));
    // A failure may leave Tesseract in any state.
    queue = text.catch(() => {
      void worker?.terminate();
      worker = undefined;
    });
    return text;
  };
}
