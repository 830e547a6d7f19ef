// Word documents. The files have no extension, as the bytes decide the format.
import assert from "node:assert/strict";
import { compound } from "../support/binary_documents.js";
import * as make from "../support/documents.js";
import { scenario } from "../support/suite.js";
import { zip } from "../support/zip.js";

const { cell, docxParts, drawing, item, linesIn, list, paragraph, run, styled, table } = make;

/** A scenario of one body, with the other parts that it needs, and the lines that it must give. */
function shows(name, body, parts, expected) {
  scenario(
    `Word: ${name}`,
    async (world) => assert.deepEqual(await linesIn(world, zip(docxParts(body, parts))), expected),
  );
}

const style = (id, name, more = "") => `<w:style w:styleId="${id}"><w:name w:val="${name}"/>${more}</w:style>`;
const note = (kind, id, text) => `<w:${kind} w:id="${id}">${paragraph(text)}</w:${kind}>`;
const sign = (text) => `<m:r><m:t>${text}</m:t></m:r>`;

shows("a paragraph is a line, and an empty one costs nothing", paragraph("one") + "<w:p/>" + paragraph("two"), {}, [
  "one",
  "two",
]);

shows(
  "a heading is known by its style's name or by a style that it is based on",
  styled("A", "berschrift2") + styled("B", "Mine"),
  {
    styles: style("berschrift2", "heading 2") + style("Mine", "Mine", '<w:basedOn w:val="berschrift2"/>'),
  },
  ["## A", "## B"],
);

shows("styles that are based on each other end", styled("text", "A"), {
  styles: style("A", "a", '<w:basedOn w:val="B"/>') + style("B", "b", '<w:basedOn w:val="A"/>'),
}, ["text"]);

shows("text cannot pass for a heading or a tracked change", paragraph("# of &lt;del>items"), {}, [
  "\\# of \\<del>items",
]);

shows(
  "emphasis runs on across Word's split runs",
  paragraph(
    run("ve", "<w:b/>") + run("ry", "<w:b/>") + run(" ") + run("bold ", "<w:b/>") + run("10", '<w:b w:val="0"/>') +
      run("6", '<w:vertAlign w:val="superscript"/>'),
  ),
  {},
  ["**very bold** 10<sup>6</sup>"],
);

shows("markup inside CDATA is text", paragraph(run('<![CDATA[<w:sz w:val="1"/>]]>')), {}, ['<w:sz w:val="1"/>']);

shows("a character reference beyond U+FFFF is whole", paragraph("&#128512;&#x1F600;&amp;amp;"), {}, ["😀😀&amp;"]);

shows(
  "a symbol font's signs are what it draws",
  paragraph(run("m", '<w:rFonts w:ascii="Symbol"/>') + '<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>'),
  {},
  ["μ☑"],
);

const OUTLINE = list(1, ["upperRoman", "Article %1"], ["lowerLetter", "%1(%2)"], ["decimal", "%1.%2.%3", "<w:isLgl/>"]);

shows(
  "lists count on past other text, and inner levels start again",
  item("a", 1) + item("b", 1, 1) + paragraph("aside") + item("c", 1, 1) + item("d", 1, 2) + item("e", 1) +
    item("f", 1, 1),
  { numbering: OUTLINE },
  ["Article I a", "  I(a) b", "aside", "  I(b) c", "    1.2.1 d", "Article II e", "  II(a) f"],
);

shows(
  "a second list of one definition carries on, unless it has a start of its own",
  item("a", 1) + item("b", 2) + item("c", 3) + item("d", 3),
  {
    numbering: list(1, ["decimal", "%1."]) +
      '<w:num w:numId="2"><w:abstractNumId w:val="1"/></w:num><w:num w:numId="3">' +
      '<w:abstractNumId w:val="1"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>',
  },
  ["1. a", "2. b", "7. c", "8. d"],
);

shows("a heading takes its number from its style", styled("Scope", "H") + styled("Terms", "H"), {
  styles: style("H", "heading 1", '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'),
  numbering: list(1, ["chineseCounting", "第%1章"]),
}, ["# 第一章 Scope", "# 第二章 Terms"]);

shows(
  "merged cells keep their columns",
  table(
    [cell("wide", '<w:gridSpan w:val="2"/>'), cell("tall", '<w:vMerge w:val="restart"/>')],
    ["a|b", paragraph("c") + paragraph("d"), cell("", "<w:vMerge/>")],
  ),
  {},
  ["| wide | ← | tall |", "|-|-|-|", "| a\\|b | c<br>d | ↑ |"],
);

shows(
  "links have their targets, and a field shows its result alone",
  paragraph(
    `<w:hyperlink r:id="l">${run("one")}</w:hyperlink>${
      make.field('HYPERLINK "https://b.example/" \\l "top"', " two")
    }${make.field("PAGEREF x", " 3")}`,
  ),
  { related: { l: ["hyperlink", "https://a.example/?a=1&amp;b"] } },
  ["[one](https://a.example/?a=1&b) [two](https://b.example/#top) 3"],
);

shows(
  "a form's box shows whether it is ticked",
  paragraph(
    ["<w:checked/>", '<w:default w:val="0"/>'].map((state) =>
      `<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox>${state}</w:checkBox></w:ffData></w:fldChar></w:r>`
    ).join(""),
  ),
  {},
  ["☒☐"],
);

shows(
  "notes are numbered in order and follow their paragraph",
  paragraph(`${run("Claim")}<w:r><w:footnoteReference w:id="9"/><w:endnoteReference w:id="2"/></w:r>`) +
    paragraph("Next"),
  { footnotes: note("footnote", 9, "Source"), endnotes: note("endnote", 2, "Later") },
  ["Claim[^1][^i]", "[^1]: Source", "[^i]: Later", "Next"],
);

shows("a note that refers to itself is given once", paragraph('<w:r><w:footnoteReference w:id="1"/></w:r>'), {
  footnotes: note("footnote", 1, '<w:r><w:footnoteReference w:id="1"/></w:r>'),
}, ["[^1]", "[^1]: [^2]"]);

shows(
  "a comment has its author, its subject and its replies",
  paragraph(
    `${run("Pay ")}<w:commentRangeStart w:id="1"/>${
      run("soon")
    }<w:commentRangeEnd w:id="1"/><w:r><w:commentReference w:id="1"/><w:commentReference w:id="2"/></w:r>`,
  ),
  {
    comments: `<w:comment w:id="1" w:author="Ann" w:date="2024-05-06T07:08:00Z">${paragraph("When?")}</w:comment>` +
      `<w:comment w:id="2" w:author="Bo"><w:p w14:paraId="B">${run("May")}</w:p></w:comment>`,
    commentsExtended: '<w15:commentEx w15:paraId="B" w15:paraIdParent="A" w15:done="1"/>',
  },
  ["Pay soon", '[comment by Ann, 2024-05-06, on "soon"] When?', "[reply by Bo, resolved] May"],
);

shows(
  "tracked changes and hidden text are marked",
  paragraph(
    `<w:del w:author="Ann"><w:r><w:delText>$100</w:delText></w:r></w:del><w:ins w:author="Bo">${run("$200")}</w:ins>${
      run(" or less", "<w:vanish/>")
    }`,
  ),
  {},
  ['<del by="Ann">$100</del><ins by="Bo">$200</ins> <hidden>or less</hidden>'],
);

const SECTION =
  '<w:sectPr><w:headerReference w:type="default" r:id="header"/><w:footerReference w:type="first" r:id="footer"/></w:sectPr>';

shows(
  "a header is given once, and a footer that is switched off never",
  paragraph("one", SECTION) + paragraph("two") + SECTION,
  {
    header: paragraph("Draft"),
    footer: paragraph("Old"),
  },
  ["one", "[header] Draft", "two"],
);

const BOX = drawing(`<w:txbxContent>${paragraph("Aside")}</w:txbxContent>`);

shows(
  "a text box is given once, though the file has a fallback",
  paragraph(
    `${
      run("Text")
    }<mc:AlternateContent><mc:Choice>${BOX}</mc:Choice><mc:Fallback>${BOX}</mc:Fallback></mc:AlternateContent>`,
  ),
  {},
  ["Text", "[text box] Aside"],
);

shows(
  "an equation is LaTeX",
  paragraph(
    `<m:oMath><m:f><m:num>${sign("πr")}</m:num><m:den><m:sSup><m:e>${sign("x")}</m:e><m:sup>${
      sign("2")
    }</m:sup></m:sSup></m:den></m:f></m:oMath>`,
  ),
  {},
  ["$\\frac{\\pi r}{x^{2}}$"],
);

shows("a chart is its values as they are displayed", paragraph(drawing('<c:chart r:id="c"/>')), {
  related: { c: ["chart", "chart.xml", make.chart("Share", ["Q1", "Q2"], { Us: [0.25, 0.5], Them: [0.75] }, "0%")] },
}, ["[bar chart: Share]", "| | Us | Them |", "|-|-|-|", "| Q1 | 25% | 75% |", "| Q2 | 50% | |"]);

shows("SmartArt is its tree", paragraph(drawing('<dgm:relIds r:dm="d"/>')), {
  related: { d: ["diagramData", "data.xml", make.smartArt(["Boss", "Ann"], ["Ann", "Cy"], ["Boss", "Bo"])] },
}, ["[SmartArt]", "- Boss", "  - Ann", "    - Cy", "  - Bo"]);

shows("a linked picture is named and not fetched", paragraph(drawing('<a:blip r:link="p"/>', "Logo")), {
  related: { p: ["image", "https://example.com/a.png"] },
}, ["[picture at https://example.com/a.png, not fetched: Logo]"]);

shows("a template with macros and a main part of another name reads", paragraph("text"), {
  main: "doc/main2.xml",
  type: "application/vnd.ms-word.template.macroEnabledTemplate.main+xml",
}, ["text"]);

scenario("Word: Strict namespaces and other prefixes read", async (world) => {
  const body =
    '<z:document xmlns:z="http://purl.oclc.org/ooxml/wordprocessingml/main"><z:body><z:p><z:pPr><z:outlineLvl z:val="1"/></z:pPr><z:r><z:t>Strict</z:t></z:r></z:p></z:body></z:document>';
  assert.deepEqual(await linesIn(world, zip({ ...docxParts(""), "word/document.xml": body })), ["## Strict"]);
});

const PICTURED = paragraph(drawing('<a:blip r:embed="p"/>', "A square"));

scenario("Word: a picture comes in its place, and only once", async ({ tool, file }) => {
  const parts = docxParts(PICTURED + paragraph("after") + PICTURED, {
    related: { p: ["image", "a.png", make.square()] },
  });
  const { content } = await tool().call({ file_path: file("a", zip(parts)) });
  assert.deepEqual(content.map(({ type }) => type), ["text", "image", "text"]);
  assert.match(content[0].text, /\[picture: A square\]/);
  assert.match(content[2].text, /after\n.*\[picture shown earlier: A square\]/);
});

scenario("Word: a picture that cannot be decoded leaves its description", async ({ tool, file }) => {
  const parts = docxParts(PICTURED, { related: { p: ["image", "a.emf", new Uint8Array(99).fill(1)] } });
  const { content, pictures } = await tool().read({ file_path: file("a", zip(parts)) });
  assert.equal(pictures.length, 0);
  assert.match(content, /A square/);
});

scenario("Word: a damaged picture does not cost the text", async (world) => {
  const parts = docxParts(PICTURED + paragraph("after"), {
    related: { p: ["image", "a.png", { content: make.square(), crc: 1 }] },
  });
  assert.match((await linesIn(world, zip(parts))).join("\n"), /not shown.*\nafter$/);
});

scenario("Word: an embedded file is taken out of its OLE wrapper", async (world) => {
  const wrapper = compound({ Package: zip(docxParts(paragraph("inside"))) });
  const content = zip({ ...docxParts(""), "word/embeddings/oleObject1.bin": wrapper });
  assert.deepEqual(await linesIn(world, content, { part: "word/embeddings/oleObject1.bin" }), ["inside"]);
});

scenario("Word: an embedded file is read by the part that its line names", async (world) => {
  const content = zip(
    docxParts(paragraph('<w:r><w:object><o:OLEObject ProgID="Word.Document.12" r:id="e"/></w:object></w:r>'), {
      related: { e: ["package", "embeddings/inner.docx", zip(docxParts(paragraph("inside")))] },
    }),
  );
  const [, part] = /part "(.*)"/.exec((await linesIn(world, content))[0]);
  assert.deepEqual(await linesIn(world, content, { part }), ["inside"]);
});

shows(
  "a list number with no text after it is shown, as in a table's first column",
  table([item("", 1), "Tea"], [item("", 1), "Jam"]) + item("", 2),
  {
    numbering: list(1, ["decimal", "%1."]) + list(2, ["bullet", "•"]),
  },
  ["| 1. | Tea |", "|-|-|", "| 2. | Jam |"],
);

shows(
  "a hidden empty item counts, and is not shown",
  paragraph("", '<w:numPr><w:numId w:val="1"/></w:numPr><w:rPr><w:vanish/></w:rPr>') + item("Tea", 1),
  {
    numbering: list(1, ["decimal", "%1."]),
  },
  ["2. Tea"],
);

shows("a break in a chart's title keeps its words apart", paragraph(drawing('<c:chart r:id="c"/>')), {
  related: { c: ["chart", "chart.xml", make.chart("Net</a:t></a:r><a:br/><a:r><a:t>sales", ["Q1"], { A: [1] })] },
}, ["[bar chart: Net sales]", "| | A |", "|-|-|", "| Q1 | 1 |"]);
