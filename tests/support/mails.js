import { Buffer } from "node:buffer";

const HEADERS = [
  "Received: from a.example by b.example",
  "From: Ann Lee <ann@a.example>",
  "To: bo@b.example",
  "Date: Tue, 5 Mar 2024 09:30:00 +0100",
  "Subject: Figures",
  "MIME-Version: 1.0",
];

export const SHOWN_HEADERS = ["From: Ann Lee <ann@a.example>", "To: bo@b.example", HEADERS[3], HEADERS[4]];

/** One part of a mail, in base64. */
export function part(type, content, ...headers) {
  const body = Buffer.from(content).toString("base64").replace(/.{76}/g, "$&\r\n");
  return [`Content-Type: ${type}`, "Content-Transfer-Encoding: base64", ...headers, "", body].join("\r\n");
}

export const attachment = (name, content) =>
  part("application/octet-stream", content, `Content-Disposition: attachment; filename="${name}"`);

export function multipart(kind, ...parts) {
  const body = parts.map((each) => `--${kind}\r\n${each}\r\n`).join("");
  return `Content-Type: multipart/${kind}; boundary=${kind}\r\n\r\n${body}--${kind}--`;
}

export const mail = (body) => `${HEADERS.join("\r\n")}\r\n${body}\r\n`;

/**
 * An Outlook message from its properties, by tag. A text is written as UTF-16, bytes as they are, and a number goes
 * in the table of fixed properties. `named` are the lasting numbers of the properties from 8000 on.
 */
export async function outlookMessage(properties, { recipients = [], attachments = [], named = [] } = {}) {
  const { CFB } = await import("@e965/xlsx");
  const file = CFB.utils.cfb_new();
  function add(folder, values, headerSize) {
    const fixed = [Buffer.alloc(headerSize)];
    for (const [tag, value] of Object.entries(values)) {
      if (typeof value === "number") fixed.push(Buffer.from(Uint32Array.of(parseInt(tag, 16), 0, value, 0).buffer));
      else if (tag.endsWith("000D")) add(`${folder}/__substg1.0_${tag}`, value, 24);
      else if (tag.endsWith("0040")) fixed.push(Buffer.from(BigUint64Array.of(BigInt(`0x${tag}`), value).buffer));
      else CFB.utils.cfb_add(file, `${folder}/__substg1.0_${tag}`, Buffer.from(value, "utf16le"));
    }
    CFB.utils.cfb_add(file, `${folder}/__properties_version1.0`, Buffer.concat(fixed));
  }
  add("", properties, 32);
  const names = named.flatMap((number, index) => [number, index << 16 | 6]);
  add("/__nameid_version1.0", { "00030102": Buffer.from(Uint32Array.from(names).buffer) }, 0);
  recipients.forEach((values, index) => add(`/__recip_version1.0_#0000000${index}`, values, 8));
  attachments.forEach((values, index) => add(`/__attach_version1.0_#0000000${index}`, values, 8));
  return Uint8Array.from(CFB.write(file, { type: "array" }));
}
