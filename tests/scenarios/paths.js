import assert from "node:assert/strict";
import { catN, fails, scenario } from "../support/suite.js";

const TREE = [
  "/p/src/a.ts",
  "/p/src/Config.json",
  "/p/.env",
  "/p/keys/id.pem",
  "/p2/b.ts",
  "/p/x (1)/[id]/c.key",
  "/p/n\nl/d.pem",
];
const treeOf = (api, paths = TREE) => api.memoryFiles(Object.fromEntries(paths.map((path) => [path, path])));
const toolOver = ({ tool, api }, paths, permissions) =>
  tool({ fileSystem: treeOf(api, paths), cwd: "/p", home: "/p2", permissions });

async function readable(reader, paths = TREE) {
  const codes = await Promise.all(
    paths.map((file_path) => reader.read({ file_path }).then(() => {}, ({ code }) => code)),
  );
  assert.ok(codes.every((code) => [undefined, "permission_denied"].includes(code)), String(codes));
  return paths.filter((_, index) => !codes[index]);
}

scenario("paths: allow and deny take folders and globs", async ({ tool, api }) => {
  const under = (rules) => readable(toolOver({ tool, api }, TREE, { ...rules, secrets: "allow" }));
  const except = (...indexes) => TREE.filter((_, index) => !indexes.includes(index));
  assert.deepEqual(await under({}), TREE);
  assert.deepEqual(await under({ allow: [] }), []);
  assert.deepEqual(await under({ allow: ["/"] }), TREE);
  assert.deepEqual(await under({ allow: ["/p/"] }), except(4));
  assert.deepEqual(await under({ allow: ["src", "~"] }), [TREE[0], TREE[1], TREE[4]]);
  assert.deepEqual(await under({ allow: ["/p/**/*.{ts,json}"] }), TREE.slice(0, 2));
  assert.deepEqual(await under({ allow: ["/p/x (1)/[id]"] }), [TREE[5]]);
  assert.deepEqual(await under({ allow: ["/p"], deny: ["/p/keys", "**/.env"] }), except(2, 3, 4));
  assert.deepEqual(await under({ deny: ["*.pem", ".env"] }), except(2, 3, 6));
  assert.deepEqual(await under({ deny: ["/p/*"] }), [TREE[4]]);
  assert.deepEqual(await under({ deny: ["/*/x (1)/**/*.key", "~/*.ts", "src/*.json"] }), except(1, 4, 5));
  assert.deepEqual(await under({ deny: ["keys/"] }), except(3));
  assert.deepEqual(await under({ authorize: (path) => Promise.resolve(path.endsWith(".ts")) }), [TREE[0], TREE[4]]);
  assert.deepEqual(await under({ authorize: () => "yes" }), []);
});

scenario("paths: [!x] in a glob is any character but x", async (world) => {
  const paths = ["/p/ok.txt", "/p/.hidden", "/p/!bang"];
  assert.deepEqual(await readable(toolOver(world, paths, { allow: ["[!.]*"] }), paths), [paths[0], paths[2]]);
  assert.deepEqual(await readable(toolOver(world, paths, { deny: ["/p/[!.]*"] }), paths), [paths[1]]);
});

const SLIPS = {
  variable: ["$HOME/.ssh", "${HOME}/.ssh", "/home/$USER/.ssh", "%USERPROFILE%/.ssh", "$(pwd)/a", "~root/.ssh", "$home"],
  list: [".env,*.pem", ".env, *.pem", "src,docs", "/a,/b", "/a:/b", "/a;/b", "*.pem *.key", "/a /b", ".env\n.npmrc"],
  "extended glob": ["*.@(pem|key)", "*.+(pem)", "/p/!(src)", "*.(pem|key)"],
  "regular expression": ["^secret", ".*.pem$"],
  negated: ["!.env"],
  backslash: [".*\\.pem", "secrets\\*"],
  "spaces or quotes": [" .env", ".env\n", '"*.pem"'],
  URL: ["file:///p/keys"],
  "tool's name": ["Read(./.env)"],
  "inside a name": ["/p/**.pem"],
  "after a wildcard": ["/p/*/../keys", "/p/*/./keys"],
  brace: ["*.{pem, key}", "*.{pem}", "*.{pem,key", "key{1..10}", "{/a,/b}", "{.env,~/.ssh}"],
  bracket: ["*.[ch"],
  backwards: ["*.[z-a]"],
};

scenario("paths: a rule that cannot mean what it seems to is a TypeError", (world) => {
  for (const [reason, rules] of Object.entries(SLIPS)) {
    for (const permissions of rules.flatMap((rule) => [{ allow: [rule] }, { deny: [rule] }])) {
      const expected = { name: "TypeError", message: new RegExp(`" .*${reason}`) };
      assert.throws(() => toolOver(world, [], permissions), expected, JSON.stringify(permissions));
    }
  }
});

scenario("paths: a rule may name a folder with unusual characters", async (world) => {
  for (
    const name of [
      "users.$id",
      "A$B.class",
      "c++",
      "a (1)",
      "(shop)",
      "[post-id]",
      "{{name}}",
      "50% off",
      "10:30",
      "@a",
    ]
  ) {
    const paths = [`/p/${name}/a.txt`, "/p/other/a.txt"];
    assert.deepEqual(await readable(toolOver(world, paths, { allow: [name] }), paths), [paths[0]], name);
    assert.deepEqual(await readable(toolOver(world, paths, { deny: [`/p/${name}`] }), paths), [paths[1]], name);
  }
});

scenario("paths: a character in brackets is part of a name", async (world) => {
  const paths = ["/p/a,b/c.txt", "/p/$HOME/c.txt", "/p/!x/c.txt", "/p/*/c.txt", "/p/a|b/c.txt"];
  for (const [index, name] of ["a[,]b", "[$]HOME", "[!]x", "[*]", "a[|]b"].entries()) {
    for (const rule of [name, `/p/${name}`, `**/${name}/*.txt`]) {
      assert.deepEqual(await readable(toolOver(world, paths, { allow: [rule] }), paths), [paths[index]], rule);
      assert.deepEqual(
        await readable(toolOver(world, paths, { deny: [rule] }), paths),
        paths.toSpliced(index, 1),
        rule,
      );
    }
  }
});

scenario("paths: the working folder's own name is never taken for a list or a glob", async ({ tool, api }) => {
  const cwd = "/Acme, Inc/[a] $HOME";
  const paths = [`${cwd}/a.txt`, `${cwd}/b.key`, "/b.txt"];
  const permissions = { allow: [cwd], deny: [`${cwd}/*.key`] };
  assert.deepEqual(await readable(tool({ fileSystem: treeOf(api, paths), cwd, permissions }), paths), [paths[0]]);
});

scenario("paths: no other spelling gets past deny", async ({ tool, api }) => {
  const inner = treeOf(api, ["/secret/é.txt"]);
  const fileSystem = { open: (path) => inner.open(path.toLowerCase().normalize("NFC").replace("ſ", "s")) };
  const spellings = ["/secret/é.txt", "/SECRET/É.TXT", "/secret/e\u0301.txt", "//secret/./x/../é.txt", "/ſecret/é.txt"];
  assert.deepEqual(await readable(tool({ fileSystem }), spellings), spellings);
  for (const rule of ["/Secret", "/secret/é.txt", "**/É.*"]) {
    assert.deepEqual(await readable(tool({ fileSystem, permissions: { deny: [rule] } }), spellings), [], rule);
  }
});

scenario("paths: a denied path reveals nothing", async ({ tool, api }) => {
  const reader = tool({ fileSystem: treeOf(api), cwd: "/p", permissions: { deny: ["/p/keys", "*.json"] } });
  const messages = [];
  for (const file_path of ["/p/keys/id.pem", "/p/keys/none", "/p/keys"]) {
    messages.push((await fails(reader.read({ file_path }), "permission_denied")).message.replace(file_path, ""));
  }
  assert.equal(new Set(messages).size, 1);
  for (const file_path of ["/p/src/Config.jsn", "/elsewhere/keys/id.pem"]) {
    await fails(reader.read({ file_path }), "not_found", /exist\. Check the path/);
  }
});

scenario("paths: a missing file gets suggestions, and a directory lists its entries", async ({ api, tool }) => {
  const [cwd, source, config] = ["/project", "/project/src/reader.ts", "/project/src/Config.json"];
  const reader = tool({ cwd, home: cwd, fileSystem: api.memoryFiles({ [source]: "a", [config]: "b" }) });
  for (
    const [wrong, right] of [
      [`${cwd}/src/raeder.ts`, source],
      [`${cwd}/src/reader.python`, source],
      [`${cwd}/src/reader`, source],
      [`${cwd}/src/CONFIG.json`, config],
      ["/wrong/place/src/reader.ts", source],
    ]
  ) {
    assert.ok(
      (await fails(reader.read({ file_path: wrong }), "not_found")).message.endsWith(`mean "${right}"?`),
      wrong,
    );
  }
  await fails(reader.read({ file_path: `${source}/below` }), "not_found");
  await fails(reader.read({ file_path: `${cwd}/src` }), "is_directory", /Config\.json, reader\.ts/);
  assert.equal((await reader.read({ file_path: "~/src/reader.ts" })).filePath, source);
});

scenario("paths: one look-alike name is read, and an exact one always wins", async ({ tool, file }) => {
  const real = file("Bob’s cafe\u0301/Shot 1.02\u202fPM.png", "real");
  const typed = real.replace("’", "'").replace("\u202f", " ").normalize("NFC");
  const found = await tool().read({ file_path: typed });
  assert.deepEqual([found.content, found.filePath, found.notice.includes(real)], [catN(["real"]), real, true]);
  await fails(tool({ permissions: { deny: [real] } }).read({ file_path: typed }), "not_found", /Check the path/);

  file("Bob’s cafe\u0301/Shot 1.02\u00a0PM.png", "other");
  await fails(tool().read({ file_path: typed }), "not_found", /Did you mean .* or /);
  const exact = file("Bob’s cafe\u0301/Shot 1.02 PM.png", "exact");
  assert.equal((await tool().read({ file_path: exact })).content, catN(["exact"]));
});

scenario("paths: Windows paths", async ({ tool, api }) => {
  const inner = treeOf(api, ["/c:/work/a.txt", "/c:/work/secret.txt", "/d:/b.txt", "/host/share/c.txt"]);
  const touched = [];
  const posix = (path) =>
    `/${path.toLowerCase().replace(/(::\$data|[. ]+)$/, "").replaceAll("\\", "/").replace(/^\/\//, "")}`;
  const fileSystem = {
    windows: true,
    realPath: (path) => (touched.push(path), Promise.resolve(path)),
    open: (path) => inner.open(posix(path)),
    list: (path) => inner.list(posix(path)),
  };
  const on = (permissions) => tool({ fileSystem, cwd: "C:\\work", home: "C:\\work", permissions });
  const allowed = ["C:\\work\\a.txt", "c:/WORK/a.txt", "\\\\?\\C:\\work\\a.txt", "~\\a.txt", "\\work\\a.txt"];
  const secrets = ["secret.txt", "SECRET.TXT", "secret.txt. ", "secret.txt::$DATA"].map((name) => `C:\\work\\${name}`);
  const shares = ["\\\\host\\share\\c.txt", "//host/share/c.txt", "\\\\?\\UNC\\host\\share\\c.txt"];
  const all = [...allowed, ...secrets, "D:\\b.txt", ...shares];
  assert.deepEqual(await readable(on({ allow: ["C:\\work"], deny: ["C:\\work\\secret.txt"] }), all), allowed);
  assert.deepEqual(await readable(on({ deny: ["**\\secret.*"] }), all), [...allowed, "D:\\b.txt"]);
  assert.deepEqual(await readable(on({ allow: ["**"] }), shares), []);
  assert.ok(touched.every((path) => !path.startsWith("\\\\")), "a refused UNC path is never touched");
  assert.deepEqual(await readable(on({ allow: ["\\\\host\\share"] }), all), shares);

  for (const file_path of ["C:\\work\\NUL", "C:\\con.txt", "C:\\a\\COM1", "\\\\.\\pipe\\x", "\\\\.\\PhysicalDrive0"]) {
    await fails(on({}).read({ file_path }), "not_regular_file", /device/);
  }
  await fails(on({}).read({ file_path: "src\\a.txt" }), "invalid_input", /"C:\\work\\src\\a\.txt"/);
  await fails(on({}).read({ file_path: "C:\\work\\a.txz" }), "not_found", /mean "C:\\work\\a\.txt"/);
});

scenario("paths: a glob for dotfiles with an extension is no regular expression", async (world) => {
  const paths = ["/p/.a.ts.swp", "/p/a.ts"];
  assert.deepEqual(await readable(toolOver(world, paths, { deny: [".*.swp"] }), paths), [paths[1]]);
});

scenario("paths: the working folder may have a space before a slash", async ({ tool, api }) => {
  const [cwd, paths] = ["/My work /p", ["/My work /p/a", "/My work/p/a"]];
  const reader = tool({ fileSystem: treeOf(api, paths), cwd, permissions: { allow: [cwd] } });
  assert.deepEqual(await readable(reader, paths), [paths[0]]);
});
