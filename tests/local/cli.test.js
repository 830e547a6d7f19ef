import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { assertQuadrants, GREEN, png, quadrants } from "../support/images.js";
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
    const [args, status, message] of [[[], 2, /one path/], [["a", "--nope"], 2, /--nope/], [["a"], 1, /not exist/], [
      ["a", "--limit", "x"],
      1,
      /limit must/,
    ]]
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

if (process.platform === "linux") {
  const shellLine = (...args) => command(modulePath("cli/main"), ...args).flat().map((word) => `'${word}'`).join(" ");

  diskTest("cli: its own input, on a pipe, is refused at once", () => {
    const { stderr } = spawnSync("sh", ["-c", `echo a | ${shellLine("/proc/self/fd/0")}`], { encoding: "utf8" });
    assert.match(stderr, /is a FIFO/);
  });

  diskTest("cli: control characters reach a pipe, but do nothing on a terminal", ({ dir, file }) => {
    const path = file("a", "\x1b]0;title\x07");
    assert.equal(cliIn(dir)(path).stdout, "     1\t\x1b]0;title\x07\n");
    const { stdout } = spawnSync("script", ["-qec", shellLine(path), "/dev/null"], { encoding: "utf8" });
    assert.match(stdout, /1\t\\u001b]0;title\\u0007/);
  });
}
