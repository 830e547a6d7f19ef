// Documents that are long, locked, damaged or made to do harm.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { packages, samples } from "../samples/documents.js";
import { compound } from "../support/binary_documents.js";
import { docxParts, drawing, linesIn, odfParts, paragraph, part, root, table } from "../support/documents.js";
import { runs, seed } from "../support/fuzz.js";
import { fails, scenario, seeded, walk } from "../support/suite.js";
import { zip } from "../support/zip.js";

const word = (body) => zip(docxParts(body));
const withMain = (content) => zip({ ...docxParts(""), "word/document.xml": content });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

scenario("documents: a walk by cursor gives every row of a long table once", async (world) => {
  const rows = times(6000, (index) => [`é${index}`, "a > b"]);
  const lines = await linesIn(world, word(table(...rows)));
  assert.deepEqual(lines.toSpliced(1, 1), rows.map((cells) => `| ${cells.join(" | ")} |`));
});

scenario("documents: the first page of a remote file fetches little of it", async ({ api }) => {
  const random = seeded(1);
  const body = times(20_000, () => paragraph(times(20, () => random(2 ** 32).toString(36)).join(" "))).join("");
  const content = word(body);
  let fetched = 0;
  const inner = api.memoryFiles({ "/a.docx": content });
  async function open(path, options) {
    const file = await inner.open(path, options);
    const stream = (start, end) => (fetched += end - start, file.stream(start, end));
    return { ...file, remote: true, readAt: undefined, stream };
  }
  assert.ok((await api.createReadTool({ fileSystem: { open } }).read({ file_path: "/a.docx" })).cursor);
  assert.ok(fetched < content.length / 2, `${fetched} of ${content.length}`);
});

scenario("documents: a > inside a value may fall at any place in a chunk", async (world) => {
  const alt = ">".repeat(100);
  const lines = await linesIn(world, word(paragraph(drawing('<a:blip r:embed="p"/>', alt)).repeat(1500)));
  assert.deepEqual([lines.length, new Set(lines).size], [1500, 1]);
});

scenario("documents: an entity is never expanded", async (world) => {
  const content = `<!DOCTYPE a [<!ENTITY e "expanded">]>${root("w:document", paragraph("&e;"))}`;
  assert.deepEqual(await linesIn(world, withMain(content)), ["&e;"]);
});

scenario("documents: an encrypted package needs its password", async (world) => {
  await fails(
    linesIn(world, compound({ EncryptionInfo: Buffer.alloc(9), EncryptedPackage: Buffer.alloc(9) })),
    "document_password",
  );
});

scenario("documents: a file that is cut short is invalid", async ({ tool, file }) => {
  await fails(tool().read({ file_path: file("a.docx", word(paragraph("text")).subarray(0, 500)) }), "invalid_document");
});

scenario("documents: XML that is not well-formed is invalid", async (world) => {
  await fails(linesIn(world, word("<w:p>")), "invalid_document", /document\.xml/);
});

scenario("documents: a part that fails its checksum is invalid", async (world) => {
  await fails(
    linesIn(world, withMain({ content: root("w:document", paragraph("text")), crc: 1 })),
    "invalid_document",
    /checksum/,
  );
});

scenario("documents: a part that would expand past the limit is refused unread", async (world) => {
  await fails(linesIn(world, withMain({ content: "", size: 2 ** 31 })), "file_too_large", /maxExpandedBytes/);
});

scenario("documents: a part that is used again and again counts each time", async ({ tool, file }) => {
  const body = root("w:document", paragraph(drawing('<c:chart r:id="c"/>')).repeat(20));
  const parts = part("word/document.xml", body, { c: ["chart", "c.xml", root("c:chartSpace", " ".repeat(100_000))] });
  const reading = tool({ limits: { maxExpandedBytes: 1_000_000 } }).read({
    file_path: file("a", zip({ ...docxParts(""), ...parts })),
  });
  await fails(reading, "file_too_large", /maxExpandedBytes/);
});

scenario("documents: nesting past the limit is refused", async (world) => {
  await fails(linesIn(world, word("<w:sdt>".repeat(600) + "</w:sdt>".repeat(600))), "file_too_large", /maxXmlDepth/);
});

scenario("documents: a paragraph too large to hold is refused", async ({ tool, file }) => {
  const file_path = file("a", word(paragraph("<w:r/>".repeat(100_000))));
  await fails(tool({ limits: { maxHeldBytes: 1_000_000 } }).read({ file_path }), "file_too_large", /maxHeldBytes/);
});

scenario("documents: a long chain of notes, each inside the last, reads to its end", async (world) => {
  const reference = (id) => paragraph(`<w:r><w:footnoteReference w:id="${id}"/></w:r>`);
  const footnotes = times(12_000, (id) => `<w:footnote w:id="${id}">${reference(id + 1)}</w:footnote>`).join("");
  assert.equal((await linesIn(world, zip(docxParts(reference(0), { footnotes })))).length, 12_001);
});

scenario("documents: a long chain of deletions, each inside the last, keeps the text round it", async (world) => {
  const mark = (id) => `<text:p>a<text:change text:change-id="${id}"/></text:p>`;
  const change = (id) =>
    `<text:changed-region text:id="${id}"><text:deletion>${mark(id + 1)}</text:deletion></text:changed-region>`;
  const body = `<text:tracked-changes>${times(6000, change).join("")}</text:tracked-changes>${mark(0)}`;
  assert.deepEqual(await linesIn(world, zip(odfParts("text", body))), ["a<del>a</del>"]);
});

scenario("documents: repeated cells inside each other do not multiply", async (world) => {
  const open = '<table:table><table:table-row><table:table-cell table:number-columns-repeated="200">';
  const body = `${open.repeat(6)}<text:p>a</text:p>${"</table:table-cell></table:table-row></table:table>".repeat(6)}`;
  assert.ok((await linesIn(world, zip(odfParts("text", body)))).join("").length < 50_000);
});

/** Any failure must blame the file. */
async function assertHandled(reading, what) {
  const error = await reading.then(() => undefined, (error) => error);
  if (!error) return;
  const blamed = /^(invalid_document|file_too_large|document_password|unsupported_format|binary_file)$/;
  assert.match(String(error.code), blamed, `${what}: ${error.cause?.stack ?? error.stack}`);
}

const VALUES = [
  "",
  "-1",
  "0",
  "1",
  "2.5",
  "1e9",
  "99999999999999999999",
  "NaN",
  "__proto__",
  "constructor",
  "../..",
  "%9",
  "&#10;",
];

/** A change that leaves the XML well-formed, so that it gets as far as the mapping. */
function mutated(xml, random) {
  const pick = (list) => list[random(list.length)];
  const spliced = (match, text) =>
    match ? xml.slice(0, match.index) + text + xml.slice(match.index + match[0].length) : xml;
  const values = [...xml.matchAll(/(?<!xmlns:\w+)="[^"]*"/g)];
  const starts = [...xml.matchAll(/<([\w:-]+)[^>]*>/g)].slice(1);
  const elements = starts.flatMap(({ 0: tag, 1: name, index }) => {
    const whole = tag.endsWith("/>") ? tag : xml.slice(index, xml.indexOf(`</${name}>`, index) + name.length + 3);
    return whole.split(new RegExp(`<${name}[ >/]`)).length === 2 ? [{ 0: whole, name, index }] : [];
  });
  const [element, other] = [pick(elements), pick(elements)];
  return pick([
    () => spliced(pick(values), `="${pick(VALUES)}"`),
    () => spliced(pick(values), pick(values)?.[0]),
    () => spliced(pick([...xml.matchAll(/ (?!xmlns)[\w:-]+="[^"]*"/g)]), ""),
    () => spliced(pick([...xml.matchAll(/>[^<]+</g)]), `>${pick(VALUES)}<`),
    () => spliced(element, ""),
    () => spliced(element, other?.[0] + element?.[0]),
    () => spliced(element, `<${other?.name}>${element?.[0]}</${other?.name}>`),
  ])();
}

for (const [format, make] of Object.entries(packages)) {
  scenario(`fuzz: ${format} with changed XML gives a result or blames the file`, async ({ tool, file }) => {
    const random = seeded(seed);
    const reader = tool({ dedupe: false });
    for (let round = 0; round < runs(40); round++) {
      const parts = make();
      // Longer parts are picked more often.
      const names = Object.keys(parts).flatMap((name) =>
        typeof parts[name] === "string" ? times(1 + (parts[name].length >> 9), () => name) : []
      );
      for (const name of times(1 + random(8), () => names[random(names.length)])) {
        parts[name] = mutated(parts[name], random);
      }
      await assertHandled(walk(reader, { file_path: file(`a.${format}`, zip(parts)) }), `round ${round}`);
    }
  });
}

for (const { format, name, content } of samples.filter(({ format }) => /^(doc|ppt|rtf)$/.test(format))) {
  scenario(`fuzz: ${format} with changed bytes gives a result or blames the file`, async ({ tool, file }) => {
    const random = seeded(seed);
    const reader = tool({ dedupe: false });
    const original = content();
    // Most of such a file is padding, so changes fall next to bytes that are in use.
    const used = [...original.keys()].filter((at) => at > 8 && original[at] % 255 !== 0);
    for (let round = 0; round < runs(15); round++) {
      const bytes = Uint8Array.from(original);
      for (const at of times(1 + random(4), () => used[random(used.length)] + random(3))) {
        bytes[at] = [0, 1, 255, random(256)][random(4)];
      }
      await assertHandled(walk(reader, { file_path: file(name, bytes) }), `round ${round}`);
    }
  });
}
