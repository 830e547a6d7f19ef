// httpFiles against servers that misbehave as real ones do.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { fileSystemContract } from "../support/contracts.js";
import { staticServer } from "../support/http_files.js";
import { api, diskTest, withServer } from "../support/local.js";
import { catN, fails, numbers } from "../support/suite.js";

const { createReadTool, httpFiles } = api;
const readFrom = (url, options, how) =>
  createReadTool({ fileSystem: httpFiles(url, options) }).read({ file_path: "/a" }, how);

/** Spoils the first request, and every seventh after it. */
function sometimes(spoil) {
  let count = 0;
  return (_, response, serve) => count++ % 7 ? serve() : spoil(response, serve);
}

/** Sends the headers and half of the body, and then calls `after`. */
const halfway = (after) => (response, serve) => {
  response.end = (body = Buffer.alloc(0)) => response.write(body.subarray(0, body.length >> 1), () => after(response));
  serve();
};

/** Changes the headers and the body of each answer that has one. */
const rewriting = (rewrite) => (_, response, serve) => {
  const [writeHead, end] = [response.writeHead.bind(response), response.end.bind(response)];
  response.writeHead = (status, headers) => ({
    end(body) {
      const sent = body && rewrite(headers, body);
      writeHead(status, headers);
      if (sent) response.write(sent);
      end();
    },
  });
  serve();
};

const unsized = (headers, body) => (delete headers["content-length"], body);

const SERVERS = {
  "shortens every range": { most: 30_000 },
  "sends ranges with the status 200": {
    meddle(_, response, serve) {
      const writeHead = response.writeHead.bind(response);
      response.writeHead = (status, headers) => writeHead(status === 206 ? 200 : status, headers);
      serve();
    },
  },
  "throttles": { meddle: sometimes((response) => response.writeHead(429, { "retry-after": "0" }).end()) },
  "is now and then unavailable": { meddle: sometimes((response) => response.writeHead(503).end()) },
  "stalls before its headers": { meddle: sometimes(() => {}) },
  "stalls inside a body": { meddle: sometimes(halfway(() => {})) },
  "hangs up inside a body": { meddle: sometimes(halfway((response) => response.destroy())) },
  "sends whole files in chunks, with no size": { ranges: false, meddle: rewriting(unsized) },
};

for (const [name, { meddle = (_, __, serve) => serve(), ...options }] of Object.entries(SERVERS)) {
  diskTest(`contract: HTTP, from a server that ${name}`, () => {
    const { handler, write } = staticServer(options);
    return withServer(
      (request, response) => meddle(request, response, () => handler(request, response)),
      (url) => {
        const fileSystem = httpFiles(`${url}/base`, { idleTimeoutMs: 300, retries: 6 });
        return fileSystemContract(api, { fileSystem, write, lists: false });
      },
    );
  });
}

diskTest("contract: HTTP, from a server whose ranges are of gzip-stored bytes", () => {
  const { handler, write } = staticServer();
  const meddle = rewriting((headers, body) => (headers["content-encoding"] = "gzip", body));
  return withServer(
    (request, response) => meddle(request, response, () => handler(request, response)),
    (url) =>
      fileSystemContract(api, {
        fileSystem: httpFiles(`${url}/base`),
        write: (path, content) => write(path, gzipSync(content)),
        lists: false,
      }),
  );
});

diskTest("http: a compressed file is refused once it expands past the limit", () =>
  withServer(
    (_, response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(numbers(20_000))),
    (url) => fails(readFrom(url, { maxWholeBytes: 100_000 }), "file_too_large", /loaded whole/),
  ));

diskTest("http: a server that stays silent is given up, after the retries", async () => {
  let asked = 0;
  const fetch = () => (asked++, new Promise(() => {}));
  const read = readFrom("http://127.0.0.1", { fetch, idleTimeoutMs: 20, retries: 2 });
  await fails(read, "io_error", /sent nothing for 0.02 seconds/);
  assert.equal(asked, 3);
});

diskTest("http: a server whose ranges are always empty is given up", () =>
  withServer(
    (_, response) => response.writeHead(206, { "content-range": "bytes 0-8/9" }).end(),
    (url) => fails(readFrom(url, { retries: 1 }), "io_error", /less than it promised/),
  ));

diskTest("http: no request comes before Retry-After has passed", () => {
  let opensAt;
  function handler(_, response) {
    opensAt ??= Date.now() + 950;
    if (Date.now() < opensAt) response.writeHead(503, { "retry-after": "1" }).end();
    else response.end("a");
  }
  return withServer(handler, async (url) => assert.equal((await readFrom(url, { retries: 1 })).content, catN(["a"])));
});

for (const wait of ["3600", new Date(Date.now() + 3_600_000).toUTCString()]) {
  diskTest(
    `http: a long Retry-After ${wait.length > 4 ? "date" : "delay"} is reported, not waited for`,
    () =>
      withServer(
        (_, response) => response.writeHead(429, { "retry-after": wait }).end(),
        (url) => fails(readFrom(url), "io_error", /HTTP 429; the server asks to wait \d{4} seconds/),
      ),
  );
}

diskTest("http: an abort ends the wait for a retry", () =>
  withServer(
    (_, response) => response.writeHead(429, { "retry-after": "3000" }).end(),
    (url) => fails(readFrom(url, { idleTimeoutMs: 3_600_000 }, { signal: AbortSignal.timeout(200) }), "aborted"),
  ));

diskTest("http: a 403 says that the file may not exist", () =>
  withServer(
    (_, response) => response.writeHead(403).end(),
    (url) => fails(readFrom(url), "permission_denied", /no such file/),
  ));

diskTest("http: a user name and a password in the URL are sent as Basic authorization", () =>
  withServer(
    ({ headers }, response) => response.end(Buffer.from(headers.authorization.replace("Basic ", ""), "base64")),
    async (url) =>
      assert.equal((await readFrom(url.replace("//", "//ann:p%40ss%C3%A9@"))).content, catN(["ann:p@ssé"])),
  ));

diskTest(
  "http: no credential in the URL reaches the model",
  () =>
    withServer((request) => request.socket.destroy(), async (url) => {
      const repeating = (url, { headers }) => Promise.reject(new Error(`${url} ${headers.authorization}`));
      for (const fetch of [undefined, repeating]) {
        const read = readFrom(`${url.replace("//", "//ann:hunter2@")}?sig=hunter3`, { fetch, retries: 0 });
        assert.doesNotMatch((await fails(read, "io_error", /connection failed/)).message, /hunter|ann|Basic/);
      }
    }),
);

diskTest("http: an unknown or invalid option is a TypeError", () => {
  for (const options of [{ timeout: 5 }, { retries: -1 }, { idleTimeoutMs: "5" }]) {
    assert.throws(() => httpFiles("http://127.0.0.1", options), TypeError);
  }
});
