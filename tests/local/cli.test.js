import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { assertQuadrants, GREEN, noise, png, quadrants } from "../support/images.js";
import { command, diskTest, modulePath } from "../support/local.js";
import { numberedPages, pdf } from "../support/pdf.js";
import { catN, numbers } from "../support/suite.js";

function cliIn(dir, variables) {
  const env = { ...process.env, XDG_STATE_HOME: dir, ...variables };
  return (...args) => spawnSync(...command(modulePath("cli/main"), ...args), { cwd: dir, env, encoding: "utf8" });
}

diskTest("cli: it reads a relative path, and a later process follows the cursor", ({ dir, file }) => {
  const cli = cliIn(dir);
  file("a.txt", numbers(9));
  const first = cli("a.txt", "--offset", "2", "--limit=2");
  assert.ok(first.stdout.startsWith(`${catN(["line 2", "line 3"], 2)}\n\nShowing lines 2-3 of 9.`), first.stderr);
  const [cursor] = /tool-output:\S+/.exec(first.stdout);
  assert.equal(JSON.parse(cli(cursor, "--json").stdout).startLine, 4);
  const replay = cli(cursor, "--json");
  assert.deepEqual([replay.status, JSON.parse(replay.stdout).error.offset], [1, 4]);
  assert.match(replay.stderr, /already used/);
  assert.equal(cli("a.txt", "--tail", "1").stdout, `${catN(["line 9"], 9)}\n`);
});

diskTest("cli: help, version and wrong usage", ({ dir }) => {
  const cli = cliIn(dir);
  assert.match(cli("--help").stdout, /^Usage: theus-read/);
  assert.match(cli("--version").stdout, /^\d+\.\d+\.\d+\n$/);
  for (
    const [args, status, message] of [
      [[], 2, /one path/],
      [["a", "--nope"], 2, /--nope/],
      [["a", "--max-bytes", "0"], 2, /--max-bytes/],
      [["a"], 1, /not exist/],
      [
        ["a", "--limit", "x"],
        1,
        /limit must/,
      ],
    ]
  ) {
    const result = cli(...args);
    assert.deepEqual([result.status, result.stdout], [status, ""]);
    assert.match(result.stderr, message);
  }
});

diskTest("cli: --out saves what the model would see, and overwrites nothing", ({ dir, file }) => {
  const cli = cliIn(dir);
  file("a.png", png(quadrants(40, 40)));
  file("a.pdf", pdf(numberedPages(3)));
  assert.match(cli("a.png", "--region", "0.5,0,0.5,0.5", "--out", "out").stdout, /saved as "out[/\\]+a-1.png"/);
  assert.match(cli("a.pdf", "--pages", "2-3", "--out", "out").stdout, /Page 3 of 3\]\n.*a-3.png/);
  assertQuadrants(
    { base64: fs.readFileSync(join(dir, "out/a-1.png"), "base64"), mediaType: "image/png" },
    Array(4).fill(GREEN),
  );
  assert.match(cli("a.pdf", "--view", "text").stdout, /This is page 3/);
});

diskTest("cli: the environment sets the token cap, and the option beats it", async ({ dir, file, tool }) => {
  const file_path = file("a.txt", numbers(3000));
  const linesWith = (value) =>
    JSON.parse(cliIn(dir, { THEUS_CODE_FILE_READ_MAX_OUTPUT_TOKENS: value })("a.txt", "--json").stdout).numLines;
  assert.ok(linesWith("500") < 70);
  assert.equal(linesWith("many"), 2000);
  process.env.THEUS_CODE_FILE_READ_MAX_OUTPUT_TOKENS = "500";
  const reader = tool({ limits: { maxTokens: 25_000 } });
  delete process.env.THEUS_CODE_FILE_READ_MAX_OUTPUT_TOKENS;
  assert.equal((await reader.read({ file_path })).numLines, 2000);
});

diskTest("cli: --find, --view and a negative offset reach the tool", ({ dir, file }) => {
  const cli = cliIn(dir);
  file("a.txt", `${numbers(99)}\x1b[31mred\n`);
  assert.equal(JSON.parse(cli("a.txt", "--find", "line 4[12]", "--json").stdout).type, "matches");
  assert.match(cli("a.txt", "--offset=-1", "--view", "raw").stdout, /^ +100\t.\[31mred\n/);
});

diskTest("cli: a wrong part is refused by the tool, not by the command", ({ dir, file }) => {
  const { stdout, stderr, status } = cliIn(dir)(file("a.txt", "a"), "--part", "b");
  assert.notEqual(status, 2);
  assert.match(stdout + stderr, /part/);
});

diskTest("cli: several paths share one budget, and one failure does not hide the rest", ({ dir, file }) => {
  file("a.txt", numbers(9000));
  file("b.txt", numbers(9000));
  const { stdout, status } = cliIn(dir)("a.txt", "none", "b.txt", "--max-bytes", "4000");
  assert.match(stdout, /a\.txt.*\tline 1\n.*tool-output:.*does not exist.*b\.txt.*\tline 1\n.*tool-output:/s);
  assert.deepEqual([status, stdout.length <= 4001], [1, true]);
});

diskTest("cli: --json lists several paths' outcomes in their order", ({ dir, file }) => {
  const paths = [file("a.png", png(quadrants(40, 40))), "none", file("b.txt", "b")];
  const outcomes = JSON.parse(cliIn(dir)(...paths, "--json").stdout);
  assert.deepEqual(outcomes.map(({ type, error }) => type ?? error.code), ["image", "not_found", "text"]);
});

diskTest("cli: a secret needs --allow-secrets", ({ dir, file }) => {
  file(".env", "KEY=1");
  assert.match(cliIn(dir)(".env").stderr, /--allow-secrets/);
  assert.equal(cliIn(dir)(".env", "--allow-secrets", "--line-numbers", "compact").stdout, "1\tKEY=1\n");
});

diskTest("cli: --ocr gives the text of a picture", ({ dir, file }) => {
  const cli = cliIn(dir);
  cli(file("typed.pdf", pdf(numberedPages(1))), "--pages", "1", "--out", "out");
  const [picture] = fs.readdirSync(join(dir, "out"));
  const { stdout, stderr } = cli(join("out", picture), "--ocr", "--view", "text");
  assert.match(stdout, /This is page/, stderr);
});

diskTest("cli: output far larger than a pipe arrives whole", ({ dir, file }) => {
  const path = file("a.png", png(noise(400, 400)));
  assert.ok(JSON.parse(cliIn(dir)(path, "--json").stdout).base64.length > 100_000);
});

/** Drawing this takes many minutes, and nothing can interrupt it. */
const ENDLESS_SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="1900" height="1900"><filter id="wide">${
  '<feMorphology radius="300"/>'.repeat(4)
}</filter><circle cx="950" cy="950" r="900" filter="url(#wide)"/></svg>`;

diskTest("cli: it exits while a drawing that timed out still runs", ({ file }) => {
  const line = command(modulePath("cli/main"), file("a.svg", ENDLESS_SVG), "--timeout-ms", "2000");
  const { status, stderr } = spawnSync(...line, { encoding: "utf8", timeout: 60_000 });
  assert.deepEqual([status, /limit of 2 seconds/.test(stderr)], [1, true]);
});

diskTest("cli: the server exits with its input while a drawing that timed out still runs", async ({ dir, file }) => {
  const line = command(modulePath("cli/main"), "mcp", "--allow", dir, "--timeout-ms", "2000");
  const server = spawn(...line, { timeout: 60_000 });
  const params = { name: "Read", arguments: { file_path: file("a.svg", ENDLESS_SVG) } };
  server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`);
  const [answer] = await once(server.stdout, "data");
  server.stdin.end();
  assert.deepEqual(await once(server, "exit"), [0, null]);
  assert.match(String(answer), /limit of 2 seconds/);
});

if (process.platform === "linux") {
  const shellLine = (...args) => command(modulePath("cli/main"), ...args).flat().map((word) => `'${word}'`).join(" ");

  diskTest("cli: its own input, on a pipe, is refused at once", () => {
    const { stderr } = spawnSync("sh", ["-c", `echo a | ${shellLine("/proc/self/fd/0")}`], { encoding: "utf8" });
    assert.match(stderr, /is a FIFO/);
  });

  diskTest("cli: control characters reach a pipe, but do nothing on a terminal", ({ dir, file }) => {
    const path = file("a", "\x1b]0;title\x07");
    assert.equal(cliIn(dir)(path, "--view", "raw").stdout, "     1\t\x1b]0;title\x07\n");
    const { stdout } = spawnSync("script", ["-qec", shellLine(path, "--view", "raw"), "/dev/null"], {
      encoding: "utf8",
    });
    assert.match(stdout, /1\t\\u001b]0;title\\u0007/);
  });
}
