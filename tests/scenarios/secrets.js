import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { tar } from "../support/archives.js";
import { attachment, mail, multipart, part as mailPart } from "../support/mails.js";
import { fails, scenario } from "../support/suite.js";
import { zip } from "../support/zip.js";

const BODY = `${"bWFkZSB1cA".repeat(6)}\n`.repeat(3);
const pem = (label, body = BODY) => `-----BEGIN ${label}-----\n${body}-----END ${label}-----\n`;

const SECRET_NAMES = `.env .env.local .env.production.local .ENV .env~ .env.example.bak app/release.keystore a.p12 a.pfx
  a.jks a.kdbx .ssh/id_ed25519 id_rsa id_rsa.bak .git-credentials .netrc _netrc .npmrc .pypirc .pgpass .aws/credentials
  .config/gcloud/application_default_credentials.json .config/gcloud/credentials.db .docker/config.json .kube/config
  .gnupg/private-keys-v1.d/A1.key .aws/credentials.gz`.split(/\s+/);

const PLAIN_NAMES = `.env.example .env.sample .env.template .env.dist .env.local.example env.ts .environment
  .ssh/id_ed25519.pub .ssh/config .ssh/known_hosts .aws/config src/credentials src/secrets.py docker/config.json
  venv/.env/lib/site.py kubeconfig.go keystore.rs`.split(/\s+/);

const KEYS = {
  "PKCS 8": pem("PRIVATE KEY"),
  "RSA, with CRLF": pem("RSA PRIVATE KEY").replaceAll("\n", "\r\n"),
  "encrypted": pem("ENCRYPTED PRIVATE KEY"),
  "OpenSSH": pem("OPENSSH PRIVATE KEY"),
  "SSH2": `---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----\n${BODY}`,
  "PGP": pem("PGP PRIVATE KEY BLOCK", `Version: 2\n\n${BODY}`),
  "PuTTY": `PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n${BODY}`,
  "age": `# created: today\n# public key: age1madeup\nAGE-SECRET-KEY-1${"Q".repeat(58)}\n`,
  "with a mark": `\ufeff${pem("PRIVATE KEY")}`,
  "in UTF-16": Buffer.from(`\ufeff${pem("PRIVATE KEY")}`, "utf16le"),
  "after blank lines": `\n \r\n\t${pem("EC PRIVATE KEY")}`,
  "after many comments": "# A remark.\n".repeat(85) + pem("EC PRIVATE KEY"),
  "after bag attributes": `Bag Attributes\n    localKeyID: 01\nKey Attributes: <No Attributes>\n${pem("PRIVATE KEY")}`,
  "after parameters": pem("EC PARAMETERS") + pem("EC PRIVATE KEY"),
  "after its certificates": pem("CERTIFICATE").repeat(20) + pem("PRIVATE KEY"),
  "on one line": pem("PRIVATE KEY").replaceAll("\n", "\\n"),
  "of a service account": JSON.stringify({ type: "service_account", private_key: pem("PRIVATE KEY") }, null, 2),
};

const NOT_KEYS = {
  "a certificate": pem("CERTIFICATE"),
  "a certificate with bag attributes": `Bag Attributes\n    localKeyID: 01\n${pem("CERTIFICATE")}`,
  "a public key": pem("PUBLIC KEY"),
  "a public PGP key": pem("PGP PUBLIC KEY BLOCK"),
  "a public ssh key": "ssh-ed25519 bWFkZSB1cA someone@example.com\n",
  "source code": `# Parses keys.\nHEADER = """\n${pem("RSA PRIVATE KEY")}"""\n`,
  "prose": "-----BEGIN RSA PRIVATE KEY----- is how such a file starts.\n",
};

scenario("secrets: credential files are refused by name", async ({ tool, file }) => {
  for (const name of SECRET_NAMES) {
    await fails(tool().read({ file_path: file(name, "A=1") }), "permission_denied", /holds secrets/);
  }
});

scenario("secrets: examples, public keys and code about secrets are read", async ({ tool, file }) => {
  for (const name of PLAIN_NAMES) assert.match((await tool().read({ file_path: file(name, "A=1") })).content, /A=1/);
});

scenario("secrets: a private key is refused under any name, however it was saved", async ({ tool, file }) => {
  for (const [name, content] of Object.entries(KEYS)) {
    await fails(tool().read({ file_path: file(`${name}.txt`, content) }), "permission_denied", /private key/);
  }
});

scenario("secrets: no argument reaches past the start of a key", async ({ tool, file }) => {
  const file_path = file("deploy", KEYS.OpenSSH);
  for (const input of [{ offset: 2 }, { tail: 3 }, { view: "raw" }, { find: "b" }, { encoding: "latin1" }]) {
    await fails(tool().read({ file_path, ...input }), "permission_denied");
  }
});

scenario("secrets: what only resembles a private key is read", async ({ tool, file }) => {
  for (const [name, content] of Object.entries(NOT_KEYS)) {
    assert.equal((await tool().read({ file_path: file(`${name}.pem`, content) })).type, "text", name);
  }
});

scenario("secrets: the message says how the user can allow one", async ({ tool, file }) => {
  const ways = /allow rule that ends in its name.*secrets: "allow".*--allow-secrets/;
  await fails(tool().read({ file_path: file(".env", "A=1") }), "permission_denied", ways);
});

scenario("secrets: only an allow rule that ends in its name opens one", async ({ tool, file }) => {
  for (const [name, content] of [[".env", "A=1"], ["deploy.pem", KEYS.OpenSSH]]) {
    const file_path = file(name, content);
    const cwd = file_path.slice(0, -name.length - 1);
    const read = (...allow) => tool({ cwd, permissions: { allow } }).read({ file_path });
    for (const rule of [name, file_path, `**/${name}`]) assert.equal((await read(".", rule)).type, "text", rule);
    for (const rule of ["*", "**", "*.pem", `other/${name}`]) await fails(read(".", rule), "permission_denied");
  }
});

scenario('secrets: "allow" opens them all, and deny still wins', async ({ tool, file }) => {
  const reader = tool({ permissions: { secrets: "allow", deny: [".netrc"] } });
  for (const file_path of [file(".env", "A=1"), file("deploy", KEYS.OpenSSH)]) {
    assert.equal((await reader.read({ file_path })).type, "text");
  }
  await fails(reader.read({ file_path: file(".netrc", "a") }), "permission_denied", /not permitted/);
});

scenario("secrets: one is never suggested", async ({ tool, file }) => {
  const { message } = await fails(tool().read({ file_path: `${file(".netrc", "a")}x` }), "not_found");
  assert.doesNotMatch(message, /mean/);
});

scenario("secrets: no spelling of a member's name gets past them, or past deny", async ({ tool, file }) => {
  const names = ["../.env", "/home/a/.aws/credentials", "a\\.kube\\config", "a/../../private/b", "/PRIVATE/c"];
  const file_path = file("a.zip", await zip(Object.fromEntries(names.map((name) => [name, "a"]))));
  const reader = tool({ permissions: { deny: [`${file_path}/private`] } });
  for (const part of names) {
    await fails(reader.read({ file_path, part: part.replaceAll("\\", "/") }), "permission_denied");
  }
});

scenario("secrets: an allow rule that ends in a member's name opens it", async ({ tool, file }) => {
  const file_path = file("a.zip", await zip({ "app/.env": "A=1", "deploy": KEYS.OpenSSH }));
  const reader = tool({ permissions: { allow: [file_path, "**/.env", `${file_path}/deploy`] } });
  for (const part of ["app/.env", "deploy"]) assert.equal((await reader.read({ file_path, part })).type, "text");
});

scenario("secrets: the raw view of an archive shows no member", async ({ tool, file }) => {
  const plain = tar(["a.txt", "a"], [".env", "TOKEN=made-up"]);
  const archives = { "a.tar": plain, "a.tgz": gzipSync(plain), "b.tar": tar(["a.tar", plain]) };
  for (const [name, bytes] of Object.entries(archives)) {
    for (const input of [{}, { encoding: "latin1" }, { find: "TOKEN" }]) {
      const part = name === "b.tar" ? "a.tar" : undefined;
      const { content, notice } = await tool().read({ file_path: file(name, bytes), view: "raw", part, ...input });
      assert.doesNotMatch(content, /made-up/);
      assert.match(notice, /view was not used|view were not used/);
    }
  }
});

scenario("secrets: a mail has a raw view only if each attachment may be read", async ({ tool, file }) => {
  const raw = (name) => {
    const bytes = mail(multipart("mixed", mailPart("text/plain", "Here"), attachment(name, "TOKEN=made-up")));
    return tool().read({ file_path: file("a.eml", bytes), view: "raw" });
  };
  assert.match((await raw("a.txt")).content, /boundary=mixed/);
  await fails(raw(".env"), "permission_denied", /\.env/);
});
