import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { odfRoot } from "../support/documents.js";
import { png, quadrants } from "../support/images.js";
import { fails, scenario, textOf } from "../support/suite.js";
import { binaryWorkbook, odsCell, odsParts, odsRow, odsTable, rowsOf } from "../support/workbooks.js";
import { zip } from "../support/zip.js";

const STOCK = () => ({
  "!ref": "B3:D7",
  "!merges": [{ s: { r: 2, c: 1 }, e: { r: 2, c: 2 } }],
  B3: { t: "s", v: "Größe", l: { Target: "https://a.example/" } },
  B7: { t: "n", v: 45_356, z: "m/d/yy" },
  D7: { t: "e", v: 7 },
});

/** An xls file with one more record at the end of its sheet. */
async function xlsEndingWith(record) {
  const { CFB } = await import("@e965/xlsx");
  const container = CFB.read(await binaryWorkbook("xls", { Stock: STOCK() }), { type: "array" });
  CFB.utils.cfb_add(container, "/Workbook", [...CFB.find(container, "Workbook").content].toSpliced(-4, 0, ...record));
  return Uint8Array.from(CFB.write(container, { type: "array" }));
}

for (const format of ["xls", "xlsb"]) {
  scenario(`${format}: cells keep their addresses, formats, merges and links`, async ({ tool, file }) => {
    const result = await tool().read({ file_path: file("book", await binaryWorkbook(format, { Stock: STOCK() })) });
    assert.equal(result.format, format);
    assert.deepEqual(rowsOf(result), [
      "3 B: Größe [merged: B3:C3] [link: https://a.example/]",
      "7 B: 2024-03-05 | D: #DIV/0!",
    ]);
  });

  scenario(`${format}: the built-in format for minutes and seconds has its colon`, async ({ tool, file }) => {
    // The library writes this spelling as the format's number.
    const sheet = { "!ref": "A1", A1: { t: "n", v: 83.5 / 86_400, z: "mmss.0" } };
    const result = await tool().read({ file_path: file("book", await binaryWorkbook(format, { Laps: sheet })) });
    assert.deepEqual(rowsOf(result), ["1 01:23.5"]);
  });

  scenario(`${format}: a hidden sheet is marked, and read by part`, async ({ tool, file }) => {
    const bytes = await binaryWorkbook(format, { A: STOCK(), B: STOCK() }, { Sheets: [{ Hidden: 0 }, { Hidden: 1 }] });
    assert.match((await tool().read({ file_path: file("book", bytes), part: "B" })).content, /"B", hidden/);
  });

  scenario(`${format}: a workbook over the limit is refused`, async ({ tool, file }) => {
    const file_path = file("book", await binaryWorkbook(format, { Stock: STOCK() }));
    await fails(tool({ limits: { maxBinaryWorkbookBytes: 1000 } }).read({ file_path }), "file_too_large");
  });
}

scenario("xls: a link over millions of cells is refused before they are made", async ({ tool, file }) => {
  const link = [0xb8, 1, 8, 0, 0, 0, 0xff, 0xff, 0, 0, 0xff, 0];
  await fails(tool().read({ file_path: file("a.xls", await xlsEndingWith(link)) }), "file_too_large");
});

scenario("xlsb: a link over millions of cells is refused before they are made", async ({ tool, file }) => {
  const { CFB } = await import("@e965/xlsx");
  const container = CFB.read(await binaryWorkbook("xlsb", { Stock: STOCK() }), { type: "array" });
  const sheet = CFB.find(container, "sheet1.bin");
  const records = Buffer.from(sheet.content);
  // After the record's kind and length come its first row and its last.
  records.writeUInt32LE(5e6, records.indexOf("ee03", "hex") + 7);
  sheet.content = records;
  const bytes = Uint8Array.from(CFB.write(container, { type: "array", fileType: "zip" }));
  await fails(tool().read({ file_path: file("a.xlsb", bytes) }), "file_too_large", /maxBinaryWorkbookBytes/);
});

scenario("xls: the notice says when there are drawings, which are not shown", async ({ tool, file }) => {
  const picture = [0x5d, 0, 26, 0, 0x15, 0, 0x12, 0, 8, 0, ...Array(20).fill(0)];
  const noticeOf = async (bytes) => (await tool().read({ file_path: file("a.xls", bytes) })).notice;
  assert.equal(await noticeOf(await binaryWorkbook("xls", { Stock: STOCK() })), undefined);
  assert.match(await noticeOf(await xlsEndingWith(picture)), /pictures, charts and text boxes are not shown/);
});

scenario("xls: an encrypted workbook asks for a copy without a password", async ({ tool, file }) => {
  const password = [0x2f, 0, 6, 0, 0, 0, 1, 2, 3, 4];
  await fails(tool().read({ file_path: file("a.xls", await xlsEndingWith(password)) }), "document_password");
});

const readOds = ({ tool, file }, rows, parts) =>
  tool().read({ file_path: file("a.ods", zip(odsParts(odsTable("T", rows), parts))) });
const gap = (columns) => `<table:table-cell table:number-columns-repeated="${columns}"/>`;
const repeated = (rows) => `table:number-rows-repeated="${rows}"`;

scenario("ods: repeated cells and rows keep true addresses, and cost nothing if empty", async (world) => {
  const filled = odsRow([gap(2), odsCell("x", 'table:number-columns-repeated="2"')], repeated(2));
  const result = await readOds(world, [
    odsRow([gap(1024)], repeated(500_000)),
    filled,
    odsRow([gap(1024)], repeated(500_000)),
  ]);
  assert.deepEqual(rowsOf(result), ["500001 C: x | x", "500002 C: x | x"]);
});

scenario("ods: a value repeated over billions of cells is refused", async (world) => {
  const rows = [odsRow([odsCell("x", 'table:number-columns-repeated="16000"')], repeated(1e6))];
  await fails(readOds(world, rows), "file_too_large");
});

scenario("ods: formulas, links, comments and merges are shown at their cells", async (world) => {
  const comment = "<office:annotation><dc:creator>Ann</dc:creator><text:p>Why?</text:p></office:annotation>";
  const cells = [
    odsCell("3", 'table:formula="of:=SUM([.A2:.A3];[$B.C1])"'),
    odsCell('see <text:a xlink:href="https://a.example/">this</text:a><text:s/>now'),
    `<table:table-cell table:number-rows-spanned="2">${comment}<text:p>c</text:p></table:table-cell>`,
  ];
  assert.deepEqual(rowsOf(await readOds(world, [odsRow(cells)])), [
    "1 3 [=SUM(A2:A3;$B.C1)] | see this now [link: https://a.example/] | c [merged: C1:C2] [comment by Ann: Why?]",
  ]);
});

scenario("ods: hidden sheets, columns and rows are marked", async ({ tool, file }) => {
  const hidden = 'table:visibility="collapse"';
  const table = odsTable(
    "T",
    [`<table:table-column ${hidden}/>`, odsRow([odsCell("x")], hidden)],
    'table:style-name="hidden"',
  );
  const { content } = await tool().call({ file_path: file("a.ods", zip(odsParts(table))) });
  assert.match(textOf(content), /"T", hidden.*A \(hidden\).*\[hidden row\] x/s);
});

scenario("ods: a picture is shown", async (world) => {
  const cell =
    '<table:table-cell><draw:frame draw:name="Logo"><draw:image xlink:href="p/a.png"/></draw:frame></table:table-cell>';
  const result = await readOds(world, [odsRow([cell])], { "p/a.png": png(quadrants(40, 40)) });
  assert.deepEqual([rowsOf(result), result.pictures.length], [["1 [picture: Logo]"], 1]);
});

scenario("ods: an encrypted file asks for a copy without a password", async (world) => {
  const manifest =
    '<m:manifest xmlns:m="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"><m:encryption-data/></m:manifest>';
  await fails(readOds(world, [], { "META-INF/manifest.xml": manifest }), "document_password");
});

const SCOPED_NAME = /Name "Rate" in sheet "B" = /;

scenario("xlsb: a name that belongs to one sheet says which", async ({ tool, file }) => {
  const bytes = await binaryWorkbook(
    "xlsb",
    { A: STOCK(), B: STOCK() },
    { Names: [{ Name: "Rate", Ref: "B!$B$7", Sheet: 1 }] },
  );
  assert.match((await tool().read({ file_path: file("book", bytes) })).content, SCOPED_NAME);
});

scenario("ods: a name that belongs to one sheet says which", async ({ tool, file }) => {
  const names =
    '<table:named-expressions><table:named-range table:name="Rate" table:cell-range-address="$B.$A$1"/></table:named-expressions>';
  const bytes = zip(odsParts(odsTable("B", [odsRow([odsCell("x")]), names])));
  assert.match((await tool().read({ file_path: file("book", bytes) })).content, SCOPED_NAME);
});

scenario("ods: a value that its format hides is marked, and a number loses its padding", async (world) => {
  const number = (value) => `office:value-type="float" office:value="${value}" calcext:value-type="float"`;
  const cells = [
    odsCell("", number(5)),
    odsCell("", number(0)),
    odsCell("<text:s/>1.50 € ", number(1.5)),
    odsCell("###", number(2e7)),
  ];
  assert.deepEqual(rowsOf(await readOds(world, [odsRow(cells)])), ["1 [hidden: 5] | C: 1.50 € | 20000000"]);
});

scenario("ods: a damaged or oversized picture does not keep the cells from being read", async ({ tool, file }) => {
  const frame = '<table:table-cell><draw:frame><draw:image xlink:href="a.png"/></draw:frame></table:table-cell>';
  for (const picture of [{ content: png(quadrants(40, 40)), crc: 1 }, new Uint8Array(2e6)]) {
    const bytes = zip(odsParts(odsTable("T", [odsRow([odsCell("x"), frame])]), { "a.png": picture }));
    const result = await tool({ limits: { maxHeldBytes: 1e6 } }).read({ file_path: file("a.ods", bytes) });
    assert.match(rowsOf(result)[0], /^1 x \| \[picture/);
  }
});

scenario("ods: a formula that fills a range says so, and a chart names its axes", async (world) => {
  const spans = 'table:number-matrix-columns-spanned="1" table:number-matrix-rows-spanned="2"';
  const frame = '<table:table-cell><draw:frame><draw:object xlink:href="./c"/></draw:frame></table:table-cell>';
  const axis = "<chart:axis><chart:title><text:p>Year</text:p></chart:title></chart:axis>";
  const chart = odfRoot("chart:chart", `<chart:plot-area>${axis}</chart:plot-area>`);
  const rows = [odsRow([odsCell("2", `${spans} table:formula="of:=[.C1:.C2]*2"`), frame])];
  const [line] = rowsOf(await readOds(world, rows, { "c/content.xml": `<root>${chart}</root>` }));
  assert.match(line, /\[=C1:C2\*2, filling A1:A2\].*axis "Year"/);
});

scenario("ods: a zero that was saved with no text is shown", async (world) => {
  const cells = ["0", "0.0"].map((value) => odsCell("", `office:value-type="float" office:value="${value}"`));
  assert.deepEqual(rowsOf(await readOds(world, [odsRow(cells)])), ["1 0 | 0"]);
});
