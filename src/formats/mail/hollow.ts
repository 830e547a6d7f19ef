// Nearly all of a large mail is its attachments in base64. The parser gets the mail with a label in place of each, and
// an attachment is decoded only when it is asked for.
import { Buffer } from "node:buffer";
import { asBuffer, concat } from "../../base/bytes.ts";
import { bytesOf } from "../../files/bytes_of.ts";
import type { OpenFile } from "../../files/file_system.ts";
import type { FileContext } from "../../format/format.ts";
import type { Encoded, Message } from "./message.ts";

const MIN_ENCODED_BYTES = 16 * 1024;
/** How far from its last hyphen a part's headers are looked for, each way. */
const HEADER_BYTES = 2048;
const HYPHEN = 0x2d;
const PART_HEADERS = /\n--.*\r?\n((?:.+\r?\n)+)\r?\n(?=(.*)(\r?\n)?[^-]*$)/;
const IS_BASE64 = /^content-transfer-encoding: *base64/im;
/** The parser changes these. */
const IS_PARSED = /^content-type:\s*(text\/calendar|application\/ics|multipart)/im;
const IS_TEXT = /^content-type:\s*text\/(plain|html)/im;
const IS_ATTACHED = /^content-disposition:\s*attachment/im;

const latin1 = (bytes: Uint8Array): string => asBuffer(bytes).toString("latin1");

async function* chunksOf(file: OpenFile, start: number, end: number, context: FileContext): AsyncGenerator<Buffer> {
  const reader = file.stream(start, end).getReader();
  for (let chunk; (chunk = (await reader.read()).value); await context.pace()) {
    yield asBuffer(chunk);
  }
}

/** The base64 that ends at `end`, if the hyphen at `hyphen` is in the headers of such an attachment. */
async function attachmentAt(file: OpenFile, hyphen: number, end: number): Promise<Encoded | undefined> {
  const from = Math.max(0, hyphen - HEADER_BYTES);
  const near = latin1(await bytesOf(file, from, hyphen + HEADER_BYTES));
  const boundary = near.lastIndexOf("\n--");
  const [whole, headers, line, lineEnd = ""] = PART_HEADERS.exec(near.slice(boundary)) ?? [];
  if (!whole || !IS_BASE64.test(headers) || IS_PARSED.test(headers)) return undefined;
  if (IS_TEXT.test(headers) && !IS_ATTACHED.test(headers)) return undefined;
  const start = from + boundary + whole.length;
  return { start, end, size: Math.round((end - start) * line.length / (line.length + lineEnd.length) * 3 / 4) };
}

/**
 * Base64 has no hyphen, and every boundary starts with one. A mail with no long stretch between hyphens comes back
 * `whole`, so that it need not be read again.
 */
async function findEncoded(file: OpenFile, context: FileContext): Promise<{ found: Encoded[]; whole?: Uint8Array[] }> {
  const found: Encoded[] = [];
  let whole: Uint8Array[] | undefined = [];
  let [position, last] = [0, 0];
  for await (const chunk of chunksOf(file, 0, file.size, context)) {
    for (let at = chunk.indexOf(HYPHEN); at >= 0; at = chunk.indexOf(HYPHEN, at + 1)) {
      const encoded = position + at - last >= MIN_ENCODED_BYTES && await attachmentAt(file, last, position + at);
      if (encoded && encoded.size > 0) found.push(encoded);
      last = position + at;
    }
    position += chunk.length;
    if (found.length > 0 || position - last >= MIN_ENCODED_BYTES) whole = undefined;
    whole?.push(chunk);
  }
  return { found, whole };
}

/** `undefined` if the file must be parsed as it is, as when the parser did not give each label back as an attachment. */
export async function parseHollow(
  file: OpenFile,
  context: FileContext,
  parse: (bytes: Uint8Array) => Promise<Message>,
): Promise<Message | undefined> {
  const { found, whole } = await findEncoded(file, context);
  if (found.length === 0) return whole && await parse(concat(whole));
  const unplaced = new Map(found.map((encoded) => [crypto.randomUUID() as string, encoded]));
  const pieces: Uint8Array[] = [];
  let from = 0;
  for (const [label, { start, end }] of unplaced) {
    const lineEnd = (await bytesOf(file, end - 1, end))[0] === 10 ? "\r\n" : "";
    pieces.push(await bytesOf(file, from, start), Buffer.from(btoa(label) + lineEnd));
    from = end;
  }
  await context.pace();
  const message = await parse(concat([...pieces, await bytesOf(file, from)]));
  for (const attachment of message.attachments) {
    const label = attachment.size < 64 ? latin1(attachment.content as Uint8Array) : "";
    const encoded = unplaced.get(label);
    if (unplaced.delete(label)) Object.assign(attachment, { size: encoded!.size, content: encoded });
  }
  return unplaced.size ? undefined : message;
}

export async function decode(file: OpenFile, { start, end }: Encoded, context: FileContext): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let rest = "";
  for await (const chunk of chunksOf(file, start, end, context)) {
    // Some programs pad every line, and a decoder stops at padding.
    const runs = (rest + latin1(chunk).replace(/[^A-Za-z\d+/=]+/g, "")).split("=");
    const last = runs.pop()!;
    rest = last.slice(last.length - last.length % 4);
    for (const run of [...runs, last.slice(0, last.length - rest.length)]) {
      if (run) pieces.push(Buffer.from(run, "base64"));
    }
  }
  return concat([...pieces, Buffer.from(rest, "base64")]);
}
