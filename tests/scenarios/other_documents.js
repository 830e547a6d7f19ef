// OpenDocument, RTF, EPUB, and Word and PowerPoint of 97-2003.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { packages } from "../samples/documents.js";
import { doc, ppt } from "../support/binary_documents.js";
import { epubParts, linesIn, odfParts, odfRoot, square } from "../support/documents.js";
import { fails, scenario, textOf } from "../support/suite.js";
import { zip } from "../support/zip.js";

function shows(name, content, expected) {
  scenario(name, async (world) => assert.deepEqual(await linesIn(world, content()), expected));
}

const odt = (body, parts) => () => zip(odfParts("text", body, parts));
const rtf = (body) => () => Buffer.from(`{\\rtf1\\ansi ${body}}`, "latin1");
const p = (content) => `<text:p>${content}</text:p>`;
const listOf = (attributes, ...items) =>
  `<text:list ${attributes}>${items.map((item) => `<text:list-item>${item}</text:list-item>`).join("")}</text:list>`;

shows(
  "odt: lists have their real numbers",
  odt(
    listOf('text:style-name="L"', p("a") + listOf("", p("b"))) + p("aside") +
      listOf('text:style-name="L" text:continue-numbering="true"', p("c")),
    {
      styles:
        '<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="I" style:num-suffix="."/>' +
        '<text:list-level-style-number text:level="2" style:num-format="a" text:display-levels="2"/></text:list-style>',
    },
  ),
  ["I. a", "  I.a b", "aside", "II. c"],
);

const change = (id, kind, content = "") =>
  `<text:changed-region text:id="${id}"><text:${kind}><office:change-info><dc:creator>Ann</dc:creator></office:change-info>${content}</text:${kind}></text:changed-region>`;

shows(
  "odt: tracked changes are marked",
  odt(
    `<text:tracked-changes>${change("d", "deletion", p("$100"))}${change("i", "insertion")}</text:tracked-changes>` +
      p('<text:change text:change-id="d"/><text:change-start text:change-id="i"/>$200<text:change-end text:change-id="i"/> now'),
  ),
  ['<del by="Ann">$100</del><ins by="Ann">$200</ins> now'],
);

shows(
  "odt: a comment stays out of its sentence",
  odt(
    p(`Pay <office:annotation office:name="a"><dc:creator>Bo</dc:creator>${
      p("When?")
    }</office:annotation>soon<office:annotation-end/>.`),
  ),
  ["Pay soon.", '[comment by Bo, on "soon"] When?'],
);

shows(
  "odt: a formula stands in its line",
  odt(p('So <draw:frame text:anchor-type="as-char"><draw:object xlink:href="./F"/></draw:frame>.'), {
    "F/content.xml": '<math xmlns="http://www.w3.org/1998/Math/MathML"><mfrac><mi>α</mi><mn>2</mn></mfrac></math>',
  }),
  ["So $\\frac{\\alpha}{2}$."],
);

scenario("odt: an encrypted file needs its password", async (world) => {
  const manifest = odfRoot(
    "manifest:manifest",
    "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>",
  );
  await fails(linesIn(world, zip({ ...packages.odt(), "META-INF/manifest.xml": manifest })), "document_password");
});

scenario("odp: slides are numbered, with their notes and hidden marks", async (world) => {
  const frame = (role, text) =>
    `<draw:frame presentation:class="${role}"><draw:text-box>${p(text)}</draw:text-box></draw:frame>`;
  const pages =
    `<draw:page>${frame("title", "One")}</draw:page><draw:page draw:style-name="H">${frame("title", "Two")}` +
    `<presentation:notes>${frame("notes", "Smile")}</presentation:notes></draw:page>`;
  const styles =
    '<style:style style:name="H" style:family="drawing-page"><style:drawing-page-properties presentation:visibility="hidden"/></style:style>';
  const lines = await linesIn(world, zip(odfParts("presentation", pages, { styles })), { pages: "2" });
  assert.match(lines.join("\n"), /^.*Slide 2, hidden.*\n# Two\n\[notes\] Smile$/);
});

shows(
  "rtf: tracked changes, hidden and raised text are marked",
  rtf("{\\deleted caf\\'e9}{\\revised tea} 10{\\super 6}\\v  no\\v0  yes\\par"),
  [
    "<del>café</del><ins>tea</ins> 10<sup>6</sup> <hidden>no</hidden> yes",
  ],
);

shows(
  "rtf: comments and headers are kept",
  rtf("{\\header\\pard Draft\\par}\\pard Pay{\\*\\atnauthor Bo}\\chatn{\\*\\annotation\\pard When?} soon\\par"),
  [
    "Pay soon",
    "[comment by Bo] When?",
    "[header] Draft",
  ],
);

shows("doc: an exponent does not fuse with its number", () => doc({ body: "106 m\r", raised: "6" }), [
  "10<sup>6</sup> m",
]);

shows("doc: deleted text does not pass for text that stands", () => doc({ body: "Pay $100$200\r", deleted: "$100" }), [
  "Pay ~~$100~~$200",
]);

shows(
  "doc: text boxes, comments and headers follow the body",
  () => doc({ body: "Text\r", box: "Aside\r", comment: "Why?\r", header: "Draft \x13PAGE\x141\x15\r" }),
  [
    "Text",
    "[text boxes] Aside",
    "[comment by Ann] Why?",
    "[header or footer] Draft 1",
  ],
);

scenario("doc: a floating picture is shown", async ({ tool, file }) => {
  const { pictures } = await tool().read({ file_path: file("a", doc({ body: "Text\r", picture: square() })) });
  assert.equal(pictures.length, 1);
});

scenario("ppt: the text and pictures come with a notice of what is left out", async ({ tool, file }) => {
  const { content } = await tool().call({
    file_path: file("a", ppt({ title: "Plan", body: "Step", picture: square() })),
  });
  assert.match(textOf(content), /# Plan\n.*Step.*comments, charts and link targets are left out/s);
  assert.equal(content.filter(({ type }) => type === "image").length, 1);
});

shows(
  "epub: chapters come in reading order",
  () => zip(epubParts("<h1>One</h1><ol start='3'><li>a</li></ol>", "<p><em>Two</em></p>")),
  ["# One", "3. a", "*Two*"],
);

shows(
  "epub: raised and lowered text does not fuse with a number",
  () =>
    zip(
      epubParts(
        "<p>10<sup class='a'>6</sup> H<sub>2</sub>O<sup/> in 1984<sup><a href='#n'>3</a></sup></p>",
        "<pre>2<sup>8</sup></pre>",
      ),
    ),
  ["10<sup>6</sup> H<sub>2</sub>O in 1984<sup>3</sup>", "    2<sup>8</sup>"],
);

scenario("epub: a locked book needs its password, and one with scrambled fonts does not", async (world) => {
  const book = (algorithm) =>
    zip({
      ...epubParts("<p>text</p>"),
      "META-INF/encryption.xml": `<encryption><EncryptionMethod Algorithm="${algorithm}"/></encryption>`,
    });
  await fails(linesIn(world, book("http://www.w3.org/2001/04/xmlenc#aes128-cbc")), "document_password");
  assert.deepEqual(await linesIn(world, book("http://www.idpf.org/2008/embedding")), ["text"]);
});

const NUMBERED = {
  styles:
    '<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="1"/></text:list-style>',
};
const withEmptyItem = listOf('text:style-name="L"', p("a"), p(""));

shows("odt: a list number with no text after it is shown", odt(withEmptyItem, NUMBERED), ["1 a", "2"]);

scenario("odp: an empty item has no number on a slide", async (world) => {
  const slide = `<draw:page><draw:frame><draw:text-box>${withEmptyItem}</draw:text-box></draw:frame></draw:page>`;
  assert.deepEqual((await linesIn(world, zip(odfParts("presentation", slide, NUMBERED)))).slice(1), ["1 a"]);
});

shows(
  "odt: a tab keeps apart the words that a comment is on",
  odt(p(`<office:annotation office:name="c">${p("Why?")}</office:annotation>a<text:tab/>b<office:annotation-end/>`)),
  ["a\tb", '[comment, on "a b"] Why?'],
);

scenario("odp: the master's own text is given once, without its placeholders", async (world) => {
  const box = (text, role = "") => `<draw:frame ${role}><draw:text-box>${p(text)}</draw:text-box></draw:frame>`;
  const master = box("Secret") + box("Click to edit", 'presentation:class="title"');
  const shared =
    `<office:master-styles><style:master-page style:name="M">${master}</style:master-page></office:master-styles>`;
  const slides = '<draw:page draw:master-page-name="M"/>'.repeat(2);
  const lines = await linesIn(world, zip(odfParts("presentation", slides, { shared })));
  assert.deepEqual(lines, ["[Slide 1]", "[on the layout] Secret", "[Slide 2]"]);
});

shows("odt: a form control is not left out in silence", odt(p('Name: <draw:control draw:control="c"/>')), [
  "Name:",
  "[form control, whose value is not shown]",
]);

const rtfItem = (number, text, more = "") => `{\\listtext\\pard\\plain ${number}\\tab}\\pard\\ls1${more} ${text}`;
const RTF_LIST = "{\\*\\listtable{\\list{\\listlevel\\levelnfc0\\levelstartat1{\\leveltext\\'02\\'00.;}" +
  "{\\levelnumbers\\'01;}}\\listid1}}{\\*\\listoverridetable{\\listoverride\\listid1\\listoverridecount0\\ls1}}";

shows(
  "rtf: an item with no text keeps its number, and so do those after it",
  rtf(`${RTF_LIST}${rtfItem("1.", "a\\par")}${rtfItem("2.", "\\par")}${rtfItem("3.", "c\\par")}`),
  ["1. a", "2.", "3. c"],
);

shows(
  "rtf: a list in a table keeps its numbers",
  rtf(
    `${RTF_LIST}\\trowd\\cellx900\\cellx1800${rtfItem("1.", "\\cell", "\\intbl")}${
      rtfItem("2.", "b\\cell", "\\intbl")
    }\\row`,
  ),
  ["| 1. | 2. b |", "|-|-|"],
);

shows("rtf: a heading has its number once", rtf(RTF_LIST + rtfItem("1.", "Scope\\par", "\\outlinelevel0")), [
  "# 1. Scope",
]);

shows(
  "epub: blocks that are not paragraphs stay apart",
  () =>
    zip(epubParts(
      "<div>one</div><div class='a'>two<div>three</div></div><dl><dt>Term</dt><dd>sense</dd></dl>",
      "<ol><li><div><p>item</p></div></li><li><div>next</div></li></ol>",
    )),
  ["one", "two", "three", "Term", "sense", "1. item", "2. next"],
);

scenario("doc: a file with lists says which of their numbers are unsure", async ({ tool, file }) => {
  const notice = async (lists) =>
    textOf((await tool().call({ file_path: file(`${lists}.doc`, doc({ body: "Text\r", lists })) })).content);
  assert.match(await notice(true), /list numbers/i);
  assert.doesNotMatch(await notice(false), /list numbers/i);
});

scenario("ppt: the notice says that raised text is not marked", async ({ tool, file }) => {
  const { content } = await tool().call({
    file_path: file("a", ppt({ title: "Plan", body: "106", picture: square() })),
  });
  assert.match(textOf(content), /an exponent may look like another digit/);
});

shows(
  "rtf: a symbol font gives its signs, so that μg is not mg",
  rtf(
    "{\\fonttbl{\\f0 Times;}{\\f3\\fcharset2{\\*\\panose 05}Symbol;}{\\f4\\fcharset2 Wingdings;}}" +
      "\\f3\\'b3\\f0  5 {\\f3 m}g {\\f4\\u-3844\\'3f} 10{\\f3\\super a}\\par " +
      '2 {\\field{\\*\\fldinst SYMBOL 109 \\\\f "Symbol" \\\\s 12}{\\fldrslt\\f3\\fs24}}l\\par',
  ),
  ["≥ 5 μg ✓ 10<sup>α</sup>", "2 μl"],
);

shows(
  "odt: a symbol font gives its signs",
  odt(p('5 <text:span text:style-name="S">\uf06d</text:span>g'), {
    styles:
      '<style:style style:name="S" style:family="text"><style:text-properties style:font-name="Symbol1"/></style:style>',
  }),
  ["5 μg"],
);

scenario("doc: signs in a symbol font are said to be unsure", async ({ tool, file }) => {
  const notice = async (symbol) =>
    textOf((await tool().call({ file_path: file(`a${symbol}.doc`, doc({ body: "5 mg\r", symbol })) })).content);
  assert.match(await notice("m"), /symbol font/);
  assert.doesNotMatch(await notice(""), /symbol font/);
});

function odfChart(kind, plot, ...rows) {
  const cell = (text) => `<table:table-cell>${p(text)}</table:table-cell>`;
  const table = rows.map((row) => `<table:table-row>${row.map(cell).join("")}</table:table-row>`).join("");
  return odt(p('<draw:frame><draw:object xlink:href="./C"/></draw:frame>'), {
    "C/content.xml": odfRoot(
      "office:document-content",
      `<chart:chart xmlns:chart="urn:oasis:names:tc:opendocument:xmlns:chart:1.0" chart:class="chart:${kind}"
        xmlns:chartooo="http://openoffice.org/2010/chart">
        <chart:plot-area>${plot}</chart:plot-area><table:table>${table}</table:table></chart:chart>`,
    ),
  });
}

shows(
  "odt: a chart over time has dates, and nothing where a value is missing",
  odfChart("line", '<chart:axis chartooo:axis-type="date"/>', ["", "A", "B"], ["45292", "NaN", "2"]),
  ["[line chart]", "| | A | B |", "|-|-|-|", "| 2024-01-01 | | 2 |"],
);

shows(
  "odt: a scatter chart says which column is x",
  odfChart(
    "scatter",
    '<chart:series><chart:domain table:cell-range-address="local-table.$C$2:.$C$2"/></chart:series>',
    ["", "A", "B"],
    ["", "2", "1"],
  ),
  ["[scatter chart]", "| | A | B (x) |", "|-|-|-|", "| | 2 | 1 |"],
);

shows(
  "epub: a reading does not fuse with its word",
  () => zip(epubParts("<p><ruby>漢字<rt>かんじ</rt></ruby>を</p>")),
  ["漢字<sup>かんじ</sup>を"],
);

shows(
  "rtf: a style called Symbol does not make its font a symbol font",
  rtf("{\\fonttbl{\\f0 Times;}}{\\stylesheet{\\*\\cs9\\f0\\i Symbol;}}\\f0 Text\\par"),
  ["Text"],
);
