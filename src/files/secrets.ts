// The files that are refused by default: by their names, and by how they start.
import { Buffer } from "node:buffer";
import { ReadError } from "../base/errors.ts";
import { quote } from "../base/quote.ts";

/** How the path of a secret ends, from the start of a name. */
const SECRET_NAMES = [
  /\.env(\.[^/]*)?(?<!\.(example|sample|template|dist))/,
  // Key stores.
  /[^/]*\.(p12|pfx|jks|jceks|bks|keystore|kdbx|keychain|keychain-db|ppk)/,
  /secring\.gpg|private-keys-v1\.d\/[^/]+/,
  // ssh, git, netrc, npm, PyPI and Postgres.
  /id_(rsa|dsa|ecdsa|ed25519)(_sk)?|ssh_host_\w+_key/,
  /\.git-credentials|\.config\/git\/credentials|[._]netrc|\.npmrc|\.pypirc|\.pgpass|pgpass\.conf/,
  // AWS, Google Cloud, Docker and Kubernetes.
  /\.aws\/(credentials|(sso|cli)\/cache\/[^/]+)/,
  /application_default_credentials\.json|gcloud\/(credentials\.db|access_tokens\.db|legacy_credentials\/.+)/,
  /\.docker\/config\.json|\.dockercfg|\.dockerconfigjson/,
  /\.kube\/config|([^/]*\.)?kubeconfig|etc\/kubernetes\/(super-)?admin\.conf|serviceaccount\/(\.\.[^/]+\/)?token/,
];
const BACKUP_SUFFIX = /(~|\.(bak|backup|old|orig|save))?(\.(gz|bz2|xz|zst))?/;
const SECRET_PATH = new RegExp(`/(${SECRET_NAMES.map(({ source }) => source).join("|")})${BACKUP_SUFFIX.source}$`, "s");

/** `path` is in the form that deny rules compare. */
export function hasSecretName(path: string): boolean {
  return SECRET_PATH.test(path);
}

/** Enough to see what a file starts as, after a few comments. */
const OPENING_BYTES = 1024;
const COMMENTS = /^\s*(#.*\s*)*/;
/** Formats that hold nothing but a private key: PuTTY's, age's and OpenSSL's dump. */
const BARE_KEY = /^(PuTTY-User-Key-File-\d+: |AGE-SECRET-KEY-1\w{20}|(\w+ )?Private-Key:( \(\d+ bit|\s+priv:))/;
/** A PEM file may hold its key after certificates, parameters or OpenSSL's remarks. */
const PEM_OPENING = /^(["']?-{4}[- ]BEGIN |(Bag|Key) Attributes|Certificate:\s+Data:|subject= ?\/?\w+ ?=)/;
/** The marker ends its line, unless the key's line feeds were escaped or turned to spaces. */
const PEM_KEY = /-{4}[- ]BEGIN [A-Z\d ]{0,40}PRIVATE KEY( BLOCK)?[- ]-{4}([ \t]*$|(\\[rn]| )*[A-Za-z\d+/]{20})/m;
/** Google Cloud names the key of a service account after its project, so only the content tells. */
const SERVICE_ACCOUNT = /^\{\s*("\w+":\s*"[^"]*",\s*)*"private_key":\s*"-----BEGIN /;

function withoutNuls(bytes: Buffer): Buffer {
  const kept = Buffer.allocUnsafe(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) if (bytes[at]) kept[length++] = bytes[at];
  return kept.subarray(0, length);
}

/** Markers are ASCII, so all that matters of the encoding is its width. */
function textOf(head: Uint8Array, length: number): string {
  const bytes = Buffer.from(head.buffer, head.byteOffset, Math.min(head.length, length));
  const isWide = !(bytes[0] && bytes[1] && bytes[2] && bytes[3]);
  return (isWide ? withoutNuls(bytes) : bytes).toString("latin1").replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/, "");
}

export function startsAsPrivateKey(head: Uint8Array): boolean {
  const opening = textOf(head, OPENING_BYTES).replace(COMMENTS, "");
  // What tells may lie past the first bytes, or be cut by their end.
  const unsure = head.length > OPENING_BYTES && opening.length < OPENING_BYTES / 4;
  const start = unsure ? textOf(head, head.length).replace(COMMENTS, "") : opening;
  if (BARE_KEY.test(start) || SERVICE_ACCOUNT.test(start)) return true;
  return PEM_OPENING.test(start) && PEM_KEY.test(textOf(head, head.length));
}

export function secretRefused(path: string, kind: "name" | "key"): ReadError {
  const what = kind === "key" ? "holds a private key" : "is a kind of file that holds secrets";
  const message = `${quote(path)} ${what}, so it is not read by default. If you need it, ask the user to allow it: ` +
    `by an allow rule that ends in its name, or by permissions.secrets: "allow" (for the command, --allow-secrets).`;
  return new ReadError("permission_denied", message);
}
