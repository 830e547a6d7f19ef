import assert from "node:assert/strict";
import { format } from "numfmt";
import { png, quadrants } from "../support/images.js";
import { runs, seed } from "../support/fuzz.js";
import { fails, scenario, seeded, textOf, tokensIn, walk } from "../support/suite.js";
import { NAMESPACES, ordersParts, relationships, row, rowsOf, workbook, workbookParts } from "../support/workbooks.js";
import { zip } from "../support/zip.js";

/** The numbered rows of a workbook with one sheet. */
async function shown({ tool, file }, sheet, options) {
  return rowsOf(await tool().read({ file_path: file("a.xlsx", workbook([sheet], options)) }));
}

async function said({ tool, file }, bytes, input) {
  return textOf((await tool().call({ file_path: file("a.xlsx", bytes), ...input })).content);
}

const styled = (values) => values.map((value, i) => `<c s="${i + 1}"><v>${value}</v></c>`);
const THREE_SHEETS = [
  { name: "Plan", rows: [row(2, ["a", "b"]), row(9, [1, 2, 3])] },
  { name: "Q1 &amp; Q2", state: "hidden", rows: [row(1, ["secret"]), row(2, ["more"])] },
  { name: "Blank", rows: [row(5, ['<c r="A5" s="1"/>'])] },
];

let orders;
/** Over the size at which a sheet's end is no longer read first. */
const largeSheet = () =>
  orders ??= zip(ordersParts(16_000, { after: '<mergeCells><mergeCell ref="A9:B9"/></mergeCells>' }));

scenario("xlsx: the sheets are listed with their sizes, then shown in turn", async (world) => {
  const text = await said(world, workbook(THREE_SHEETS));
  assert.match(
    text,
    /"Plan": 8 rows, A2:C9.*"Q1 & Q2", hidden: 2 rows, A1:A2.*"Blank": no values.*2\ta \| b.*1\tsecret/s,
  );
});

scenario("xlsx: part picks a sheet, and offset a row of it", async ({ tool, file }) => {
  const file_path = file("a.xlsx", workbook(THREE_SHEETS));
  assert.deepEqual(rowsOf(await tool().read({ file_path, part: "Q1 & Q2", offset: 2 })).slice(-1), ["2 more"]);
  await fails(tool().read({ file_path, part: "Plann" }), "not_found", /"Plan"/);
});

scenario("xlsx: a value after a gap is labelled with its column, and empty rows cost nothing", async (world) => {
  const rows = [row(1, ["a", null, null, "d", "e"]), row(1_000_000, ['<c r="XFD1000000"><v>7</v></c>'])];
  assert.deepEqual(await shown(world, { rows }), ["1 a | D: d | e", "1000000 XFD: 7"]);
});

scenario("xlsx: every tenth column of a wide row is labelled", async (world) => {
  const rows = [row(1, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])];
  assert.deepEqual(await shown(world, { rows }), ["1 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | K: 11 | 12"]);
});

scenario("xlsx: a cell's text cannot pass for another column or row", async (world) => {
  const rows = [row(1, ["Q: why", "a | b", "c_x000D_\nd"])];
  assert.deepEqual(await shown(world, { rows }), ["1 A: Q: why | a \\| b | c<br>d"]);
});

scenario("xlsx: numbers are shown in their formats", async (world) => {
  const formats = ["0.0%", '_("$"* #,##0.00_)', "[$€-407]#,##0.00", 14, "[h]:mm", ";;;", "[[["];
  const rows = [row(1, styled([0.256, 1234.5, 1234.5, 45_356, 1.5, 9, 4]))];
  assert.deepEqual(await shown(world, { rows }, { formats }), [
    "1 25.6% | $1,234.50 | €1,234.50 | 2024-03-05 | 36:00 | [hidden: 9] | 4",
  ]);
});

scenario("xlsx: a number with no format keeps 15 digits", async (world) => {
  assert.deepEqual(await shown(world, { rows: [row(1, [123456789012345, 0.1 + 0.2])] }), ["1 123456789012345 | 0.3"]);
});

scenario("xlsx: dates may count from 1904, and durations do not", async (world) => {
  const options = { formats: [14, "[h]:mm"], before: '<workbookPr date1904="1"/>' };
  assert.deepEqual(await shown(world, { rows: [row(1, styled([1, 1.5]))] }, options), ["1 1904-01-02 | 36:00"]);
});

scenario("xlsx: a string is its runs, without the guide to pronouncing it", async (world) => {
  const strings = ['<r><t>東</t></r><r><t xml:space="preserve"> 京&#x1F600;</t></r><rPh><t>トウ</t></rPh>'];
  const rows = [row(1, ['<c t="s"><v>0</v></c>', '<c t="b"><v>1</v></c>', '<c t="e"><v>#N/A</v></c>'])];
  assert.deepEqual(await shown(world, { rows }, { strings }), ["1 東 京😀 | TRUE | #N/A"]);
});

scenario("xlsx: a Strict workbook reads, with its dates as text", async (world) => {
  const parts = workbookParts([{ rows: [row(1, ['<c t="d" s="1"><v>2024-03-05T13:30:00</v></c>'])] }], {
    formats: [22],
  });
  for (const path in parts) {
    parts[path] = parts[path].replace(
      /schemas.openxmlformats.org\/(spreadsheetml|officeDocument)\/2006/g,
      "purl.oclc.org/ooxml/$1",
    );
  }
  assert.match(await said(world, zip(parts)), /1\t2024-03-05 13:30/);
});

scenario("xlsx: a shared formula moves with each cell, but its fixed parts, texts and names do not", async (world) => {
  const formula = `_xlfn.X(A1,$A1,A$1:B2,C:C,1:$2,'A1 b'!A1,Q1!A1,LOG10(1),"A1",Tab[A1],TAX_1)`;
  const rows = [
    row(1, [`<c r="D1"><f t="shared" ref="D1:E3" si="4">${formula}</f><v>1</v></c>`]),
    row(3, ['<c r="E3"><f t="shared" si="4"/><v>2</v></c>']),
  ];
  const [, moved] = await shown(world, { rows });
  assert.equal(moved, `3 E: 2 [=X(B3,$A3,B$1:C4,D:D,3:$2,'A1 b'!B3,Q1!B3,LOG10(1),"A1",Tab[A1],TAX_1)]`);
});

scenario("xlsx: the notice says when formulas were never calculated", async (world) => {
  const text = await said(world, workbook([{ rows: [row(1, ["<c><f>1+1</f><v/></c>"])] }]));
  assert.match(text, /1\t\[=1\+1\].*without being calculated/s);
});

scenario("xlsx: the notice says when a formula's 0 may be a placeholder", async (world) => {
  const after = '<calcPr fullCalcOnLoad="1"/>';
  const sheets = (value) => [{ rows: [row(1, [0, `<c><f>1+1</f><v>${value}</v></c>`])] }];
  assert.match(await said(world, workbook(sheets(0), { after })), /0 \[=1\+1\].*placeholder/s);
  assert.doesNotMatch(await said(world, workbook(sheets(2), { after })), /placeholder/);
  assert.doesNotMatch(await said(world, workbook(sheets(0))), /placeholder/);
});

scenario("xlsx: hidden rows and columns are marked", async (world) => {
  const sheet = { before: '<cols><col min="2" max="2" hidden="1"/></cols>', rows: [row(1, [1, 2, 3], ' hidden="1"')] };
  assert.match(await said(world, workbook([sheet])), /A \| B \(hidden\) \| C.*1\t\[hidden row\] 1 \| 2 \| 3/s);
});

scenario("xlsx: merges and links are shown at their cells", async (world) => {
  const after = '<mergeCells><mergeCell ref="A1:B2"/><mergeCell ref="A7:B7"/></mergeCells>' +
    '<hyperlinks><hyperlink ref="C1" r:id="l"/><hyperlink ref="D1" location="S1!A9"/></hyperlinks>';
  const sheet = { rows: [row(1, ["a", null, "c", "d"])], after, related: { l: ["hyperlink", "https://a.example/"] } };
  assert.deepEqual(await shown(world, sheet), [
    "1 a [merged: A1:B2] | C: c [link: https://a.example/] | d [link: #S1!A9]",
  ]);
});

scenario("xlsx: notes and threads are shown with their authors, on empty cells too", async (world) => {
  const threaded = 'xmlns="http://schemas.microsoft.com/office/spreadsheetml/2018/threadedcomments"';
  const note = (ref, text) => `<comment ref="${ref}" authorId="0"><text><r><t>${text}</t></r></text></comment>`;
  const parts = {
    "xl/notes.xml": `<comments ${NAMESPACES}><authors><author>Ann</author></authors>` +
      `<commentList>${note("A1", "For old versions")}${note("B4", "Ann:\nFill in")}</commentList></comments>`,
    "xl/threads.xml":
      `<ThreadedComments ${threaded}><threadedComment ref="A1" personId="p"><text>Why?</text></threadedComment></ThreadedComments>`,
    "xl/people.xml": `<personList ${threaded}><person id="p" displayName="Bo"/></personList>`,
  };
  const sheet = {
    rows: [row(1, [5])],
    related: { n: ["comments", "notes.xml"], t: ["threadedComment", "threads.xml"] },
  };
  assert.deepEqual(await shown(world, sheet, { parts, related: { p: ["person", "people.xml"] } }), [
    "1 5 [comment by Bo: Why?]",
    "4 B: [comment by Ann: Fill in]",
  ]);
});

/** A workbook with `shape` drawn at B2. */
function drawn(shape) {
  const from = "<xdr:from><xdr:col>1</xdr:col><xdr:row>1</xdr:row></xdr:from>";
  const series =
    "<c:ser><c:tx><c:v>Sales</c:v></c:tx><c:val><c:numRef><c:f>S1!$A$1:$A$3</c:f></c:numRef></c:val></c:ser>";
  return workbook([{ rows: [row(1, [1]), row(3, [3])], related: { d: ["drawing", "drawing.xml"] } }], {
    parts: {
      "xl/drawing.xml": `<xdr:wsDr ${NAMESPACES}><xdr:oneCellAnchor>${from}${shape}</xdr:oneCellAnchor></xdr:wsDr>`,
      "xl/_rels/drawing.xml.rels": relationships({ i: ["image", "i.png"], c: ["chart", "chart.xml"] }),
      "xl/i.png": png(quadrants(40, 40)),
      "xl/chart.xml":
        `<c:chartSpace ${NAMESPACES}><c:chart><c:plotArea><c:pieChart>${series}</c:pieChart></c:plotArea></c:chart></c:chartSpace>`,
    },
  });
}

scenario("xlsx: a picture comes after the row that it starts in", async ({ tool, file }) => {
  const shape = '<xdr:pic><xdr:nvPicPr><xdr:cNvPr descr="Logo"/></xdr:nvPicPr><a:blip r:embed="i"/></xdr:pic>';
  const { content } = await tool().call({ file_path: file("a.xlsx", drawn(shape)) });
  const order = content.map((block) => block.text ?? `<${block.type}>`).join("\n");
  assert.match(order, /2\tB: \[picture: Logo\].*<image>.*3\t3/s);
});

scenario("xlsx: a chart names the cells that it plots", async (world) => {
  assert.match(await said(world, drawn('<c:chart r:id="c"/>')), /2\tB: \[chart: pie series "Sales" S1!A1:A3\]/);
});

scenario(
  "xlsx: a picture that is a cell's value is shown, not the error that stands for it",
  async ({ tool, file }) => {
    const rich = 'xmlns:d="http://schemas.microsoft.com/office/spreadsheetml/2017/richdata"';
    const types = ["sheetMetadata", "rdRichValue", "rdRichValueStructure", "richValueRel"];
    const bytes = workbook([{ rows: [row(1, ['<c t="e" vm="1"><v>#VALUE!</v></c>'])] }], {
      related: Object.fromEntries(types.map((type) => [type, [type, `${type}.xml`]])),
      parts: {
        "xl/sheetMetadata.xml":
          `<metadata ${NAMESPACES} ${rich}><futureMetadata name="XLRICHVALUE"><bk><d:rvb i="0"/></bk></futureMetadata>` +
          '<valueMetadata><bk><rc t="1" v="0"/></bk></valueMetadata></metadata>',
        "xl/rdRichValue.xml": '<rvData><rv s="0"><v>0</v><v>Bolt</v></rv></rvData>',
        "xl/rdRichValueStructure.xml":
          '<rvStructures><s><k n="_rvRel:LocalImageIdentifier"/><k n="Text"/></s></rvStructures>',
        "xl/richValueRel.xml": `<richValueRels ${NAMESPACES}><rel r:id="i"/></richValueRels>`,
        "xl/_rels/richValueRel.xml.rels": relationships({ i: ["image", "i.png"] }),
        "xl/i.png": png(quadrants(40, 40)),
      },
    });
    const result = await tool().read({ file_path: file("a.xlsx", bytes) });
    assert.deepEqual([rowsOf(result), result.pictures.length], [["1 [picture: Bolt]"], 1]);
  },
);

scenario("xlsx: a later page repeats the column letters and the header row, not the title", async (world) => {
  const rows = [row(1, ["Report"]), row(2, ["Item", "Count"]), ...[3, 4, 5, 6].map((n) => row(n, ["x", n]))];
  const text = await said(world, workbook([{ rows }]), { offset: 5 });
  assert.match(text, /A \| B.*Item \| Count.*5\tx \| 5/s);
  assert.doesNotMatch(text, /Report|x \| 4/);
});

scenario("xlsx: a deep row takes one small call, with its shared string and formula", async (world) => {
  const text = await said(world, largeSheet(), { offset: 15_000, limit: 1 });
  assert.ok(
    text.includes("15000\t15000 | Customer 15000 | North | 2024-01-09 | $550.45 | 7 | $3,853.15 [=E15000*F15000]"),
    text,
  );
  assert.ok(tokensIn(text) < 500);
});

scenario("xlsx: tail gives a large sheet's last rows, and its merges follow them", async (world) => {
  const text = await said(world, largeSheet(), { tail: 2 });
  assert.match(text, /15999\t15999.*16000\t16000.*merged: A9:B9/s);
  assert.doesNotMatch(text, /15998\t/);
});

scenario("xlsx: a walk shows each row once, and any offset agrees with it", async ({ tool, file }) => {
  const parts = ordersParts(3000);
  const file_path = file(
    "a.xlsx",
    zip({ ...parts, "xl/sheet0.xml": { content: parts["xl/sheet0.xml"], stored: true } }),
  );
  const all = [...new Set((await walk(tool(), { file_path })).flatMap(rowsOf))];
  assert.deepEqual(all.map((line) => parseInt(line)), Array.from({ length: 3000 }, (_, index) => index + 1));
  const reader = tool();
  for (let offset = 2; offset <= 3000; offset += 233) {
    assert.equal(rowsOf(await reader.read({ file_path, offset, limit: 1 })).at(-1), all[offset - 1]);
  }
});

scenario("xlsx: the end of a row inside CDATA is not taken for one", async (world) => {
  const misleading = `<![CDATA[</row>${" ".repeat(70_000)}]]>`;
  const rows = Array.from({ length: 4000 }, (_, index) => row(index + 1, [index === 3000 ? misleading : index + 1]));
  assert.match(await said(world, workbook([{ rows }]), { offset: 3900, limit: 1 }), /3900\t3900/);
});

scenario("xlsx: find names the sheet and row of a match", async (world) => {
  assert.match(await said(world, workbook(THREE_SHEETS), { find: "more" }), /Q1 & Q2.*2.more/s);
});

scenario("xlsx: a string that the table lacks is damage, not an empty cell", async ({ tool, file }) => {
  const file_path = file("a.xlsx", workbook([{ rows: [row(1, ['<c t="s"><v>3</v></c>'])] }]));
  await fails(tool().read({ file_path }), "invalid_document", /text is missing/);
});

scenario("xlsx: shared strings are held to the limit", async ({ tool, file }) => {
  const strings = Array.from({ length: 300 }, () => "x".repeat(1000));
  const read = (index) => {
    const file_path = file("a.xlsx", workbook([{ rows: [row(1, [`<c t="s"><v>${index}</v></c>`])] }], { strings }));
    return tool({ limits: { maxHeldBytes: 200_000 } }).read({ file_path });
  };
  assert.equal((await read(0)).type, "document");
  await fails(read(299), "file_too_large", /maxHeldBytes/);
});

scenario("xlsx: the bytes decide, whatever the name", async ({ tool, file }) => {
  assert.equal((await tool().read({ file_path: file("export", workbook(THREE_SHEETS)) })).format, "xlsx");
  assert.equal((await tool().read({ file_path: file("a.xls", "<table><tr><td>1</table>\n") })).type, "text");
  assert.equal((await tool().read({ file_path: file("b.xlsx", "a,b\n1,2\n") })).type, "text");
});

scenario("xlsx: an offset past the end gives the last row, even if the file does not state its size", async (world) => {
  const parts = ordersParts(16_000);
  parts["xl/sheet0.xml"] = parts["xl/sheet0.xml"].replace("A1:G16000", "A1");
  assert.match(await said(world, zip(parts), { offset: 20_000 }), /It has 16000 lines/);
});

scenario("xlsx: rows and strings read the same in the usual form of XML and in any other", async ({ tool, file }) => {
  const random = seeded(seed);
  const long = "é&amp;".repeat(12_000);
  const parts = ordersParts(1500);
  parts["xl/strings.xml"] = parts["xl/strings.xml"].replaceAll("Customer 7", `${"x".repeat(999)} Käufer &lt;7`);
  parts["xl/sheet0.xml"] = parts["xl/sheet0.xml"].replace(
    /<c r="(F\d00)">.*?<\/c>/g,
    (_, address) => `<c r="${address}" t="inlineStr"><is><t>${address === "F300" ? long : "ü"}</t></is></c>`,
  );
  async function linesWith(isRespaced) {
    const respaced = Object.entries(parts).map((
      [path, xml],
    ) => [path, xml.replace(/<(c|si)\b/g, (tag) => isRespaced() ? `${tag}\n` : tag)]);
    const file_path = file("a.xlsx", zip(Object.fromEntries(respaced)));
    return (await walk(tool(), { file_path })).flatMap(rowsOf);
  }
  const parsed = await linesWith(() => true);
  assert.ok(parsed.some((line) => line.includes("Käufer <700")));
  assert.deepEqual(await linesWith(() => false), parsed);
  let tags = 0;
  assert.deepEqual(await linesWith(() => tags++ === 0), parsed);
  for (let run = 0; run < runs(1); run++) assert.deepEqual(await linesWith(() => random(2000) === 0), parsed);
});

scenario("xlsx: prices are rounded and grouped as the formatter would", async (world) => {
  const random = seeded(seed);
  const formats = ["0", "0.00", '"$"#,##0.00;("$"#,##0.00)', '#,##0.000 "kg"', "#,##0,", '0"x"0', '"a;b"0.0'];
  const values = Array.from({ length: 200 }, () => (random(2e6) - 1e5) * 5 / 10 ** random(6));
  const rows = values.map((value, index) => row(index + 1, styled(formats.map(() => value))));
  const expected = values.map((value, index) =>
    `${index + 1} ${formats.map((pattern) => format(pattern, value)).join(" | ")}`
  );
  assert.deepEqual(await shown(world, { rows }, { formats }), expected);
});

scenario("xlsx: a row that repeats one long string is held to the limit", async ({ tool, file }) => {
  const rows = [row(1, Array(20).fill('<c t="s"><v>0</v></c>'))];
  const file_path = file("a.xlsx", workbook([{ rows }], { strings: ["x".repeat(20_000)] }));
  await fails(tool({ limits: { maxHeldBytes: 200_000 } }).read({ file_path }), "file_too_large", /maxHeldBytes/);
});

scenario("xlsx: a formula is shared with a deep row from among the rows that are skipped", async (world) => {
  const parts = ordersParts(3000);
  parts["xl/sheet0.xml"] = parts["xl/sheet0.xml"]
    .replace(/(r="G1000".*?)<f.*?>/, '$1<f t="shared" ref="G1000:G3000" si="0">-E1000</f>');
  assert.match(await said(world, zip(parts), { offset: 2900, limit: 1 }), /\[=-E2900\]/);
});

scenario("xlsx: a negative time keeps its sign, and does not wrap round the clock", async (world) => {
  const formats = ["h:mm", "[h]:mm", "h:mm;-h:mm", "[h]:mm;[Red]\\-[h]:mm"];
  const rows = [row(1, styled(formats.map(() => -0.0625)))];
  for (const before of ["", '<workbookPr date1904="1"/>']) {
    assert.deepEqual(await shown(world, { rows }, { formats, before }), ["1 -1:30 | -1:30 | -1:30 | -1:30"]);
  }
});

scenario("xlsx: a number that is past the last date is given as the number", async (world) => {
  assert.deepEqual(await shown(world, { rows: [row(1, styled([20_240_305]))] }, { formats: [14] }), ["1 20240305"]);
});

scenario("xlsx: a name that belongs to one sheet says which", async (world) => {
  const after =
    '<definedNames><definedName name="Rate">1</definedName><definedName name="Rate" localSheetId="2">2</definedName></definedNames>';
  assert.match(
    await said(world, workbook(THREE_SHEETS, { after })),
    /Name "Rate" = 1.*Name "Rate" in sheet "Blank" = 2/s,
  );
});

scenario("xlsx: a stated size that is far too small for the sheet is not believed", async (world) => {
  const rows = Array.from({ length: 2000 }, (_, index) => row(index + 1, ["item", index]));
  const bytes = workbook([{ rows, before: '<dimension ref="A1:B10"/>' }]);
  assert.match(await said(world, bytes, { limit: 20 }), /2000 rows, A1:B2000.*lines 1-20 of 2000/s);
});

for (const type of ["oleObject", "package", "ctrlProp", "control"]) {
  scenario(`xlsx: the notice says that a sheet's ${type} is not shown`, async (world) => {
    const bytes = workbook([{ rows: [row(1, ["a"])], related: { o: [type, "o.bin"] } }]);
    assert.match(await said(world, bytes), /embedded files or form controls/);
  });
}

scenario("xlsx: a damaged picture does not keep the cells from being read", async (world) => {
  const drawing =
    `<xdr:wsDr ${NAMESPACES}><xdr:oneCellAnchor><xdr:pic><a:blip r:embed="i"/></xdr:pic></xdr:oneCellAnchor></xdr:wsDr>`;
  const parts = {
    "xl/d.xml": drawing,
    "xl/_rels/d.xml.rels": relationships({ i: ["image", "a.png"] }),
    "xl/a.png": { content: png(quadrants(40, 40)), crc: 1 },
  };
  const sheet = { rows: [row(1, ["x"])], related: { d: ["drawing", "d.xml"] } };
  assert.deepEqual(await shown(world, sheet, { parts }), ["1 x [picture]"]);
});
