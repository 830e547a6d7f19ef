// One file of each document format. The packages use most of what their mappings know, for the fuzzer's sake.
import { doc, ppt } from "../support/binary_documents.js";
import * as make from "../support/documents.js";
import { zip } from "../support/zip.js";

const { cell, drawing, paragraph, run, shape, text } = make;

const DRAWN = () => ({
  picture: ["image", "media/a.png", make.square()],
  chart: ["chart", "chart.xml", make.chart("Sales", ["Q1", "Q2"], { North: [1, 2] }, "0.0%")],
  art: ["diagramData", "art.xml", make.smartArt(["Boss", "Clerk"])],
  link: ["hyperlink", "https://example.com/"],
});

const word = () =>
  make.docxParts(
    make.styled("Annual report", "H") + make.item("First", 1) + make.item("Inner", 1, 1) +
      paragraph(
        `<w:commentRangeStart w:id="1"/>${
          run("bold", "<w:b/>")
        }<w:commentRangeEnd w:id="1"/><w:r><w:commentReference w:id="1"/>` +
          `<w:footnoteReference w:id="1"/><w:sym w:font="Symbol" w:char="F061"/></w:r><w:del w:author="Ann">${
            run("old")
          }</w:del>` +
          `<w:hyperlink r:id="link">${run("site")}</w:hyperlink>${
            make.field('HYPERLINK "https://example.org" \\l "a"', "there")
          }` +
          "<m:oMath><m:f><m:num><m:r><m:t>α</m:t></m:r></m:num><m:den><m:rad><m:e><m:r><m:t>2</m:t></m:r></m:e></m:rad></m:den></m:f></m:oMath>",
      ) +
      make.table([cell("wide", '<w:gridSpan w:val="2"/>')], [cell("", "<w:vMerge/>"), make.table(["in", "ner"])]) +
      paragraph(
        [
          '<a:blip r:embed="picture"/>',
          '<c:chart r:id="chart"/>',
          '<dgm:relIds r:dm="art"/>',
          `<w:txbxContent>${paragraph("boxed")}</w:txbxContent>`,
        ]
          .map((content) => drawing(content, "alt")).join(""),
      ) + '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>',
    {
      styles: '<w:style w:styleId="H"><w:name w:val="heading 1"/><w:basedOn w:val="N"/></w:style>',
      numbering: make.list(1, ["decimal", "%1."], ["lowerRoman", "%1.%2"]),
      footnotes: `<w:footnote w:id="1">${paragraph("A note")}</w:footnote>`,
      comments: `<w:comment w:id="1" w:author="Ann">${paragraph("Why?")}</w:comment>`,
      header: paragraph("Draft"),
      related: DRAWN(),
    },
  );

const slides = () =>
  make.pptxParts([
    {
      shapes: shape("Annual report", { role: "title" }) +
        shape(text("One", '<a:pPr lvl="1"><a:buAutoNum type="romanLcPeriod" startAt="2"/></a:pPr>'), { role: "body" }),
      notes: "Smile",
    },
    {
      hidden: true,
      shapes: '<p:pic><a:blip r:embed="picture"/></p:pic><c:chart r:id="chart"/><dgm:relIds r:dm="art"/>' +
        `<a:tbl><a:tr><a:tc><a:txBody>${text("wide")}</a:txBody></a:tc><a:tc hMerge="1"/></a:tr></a:tbl>`,
      related: {
        ...DRAWN(),
        comments: [
          "comments",
          "../comments.xml",
          make.root("p:cmLst", '<p:cm authorId="0"><p:text>Why?</p:text></p:cm>'),
        ],
      },
    },
  ]);

const OPEN_BODY =
  '<text:list text:style-name="L"><text:list-item text:start-value="3"><text:p>a<text:s text:c="2"/>b</text:p>' +
  "<text:list><text:list-item><text:p>c</text:p></text:list-item></text:list></text:list-item></text:list>" +
  '<table:table><table:table-row table:number-rows-repeated="2"><table:table-cell table:number-columns-spanned="2"><text:p>wide</text:p>' +
  '</table:table-cell><table:covered-table-cell table:number-columns-repeated="1"/></table:table-row></table:table>' +
  '<text:p><text:change text:change-id="d"/><text:span text:style-name="B">bold</text:span><office:annotation><text:p>Why?</text:p></office:annotation>' +
  "<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>A note</text:p></text:note-body></text:note>" +
  '<draw:frame><draw:image xlink:href="a.png"/></draw:frame><draw:frame><draw:object xlink:href="./F"/></draw:frame></text:p>';

const OPEN_PARTS = () => ({
  styles:
    '<style:style style:name="B" style:family="text" style:parent-style-name="A"><style:text-properties fo:font-weight="bold"/></style:style>' +
    '<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="i" text:display-levels="1"/></text:list-style>',
  "a.png": make.square(),
  "F/content.xml": "<math><mfrac><mi>a</mi><mn>2</mn></mfrac></math>",
});

const openText = () =>
  make.odfParts(
    "text",
    '<text:tracked-changes><text:changed-region text:id="d"><text:deletion><text:p>old</text:p></text:deletion></text:changed-region>' +
      `</text:tracked-changes><text:h text:outline-level="1">Annual report</text:h>${OPEN_BODY}`,
    OPEN_PARTS(),
  );

const openSlides = () =>
  make.odfParts(
    "presentation",
    '<draw:page><draw:frame presentation:class="title"><draw:text-box><text:p>Annual report</text:p></draw:text-box></draw:frame>' +
      `<draw:frame><draw:text-box>${OPEN_BODY}</draw:text-box></draw:frame></draw:page>`,
    OPEN_PARTS(),
  );

/** The parts of each package that we map ourselves. */
export const packages = { docx: word, pptx: slides, odt: openText, odp: openSlides };

const contents = {
  ...Object.fromEntries(Object.entries(packages).map(([format, parts]) => [format, () => zip(parts())])),
  doc: () => doc({ body: "Annual report\rold\r", deleted: "old", header: "Draft\r", comment: "Why?\r" }),
  ppt: () => ppt({ title: "Annual report", body: "One", picture: make.square() }),
  rtf: () => new TextEncoder().encode("{\\rtf1\\ansi{\\header Draft\\par}Annual report\\par{\\deleted old}\\par}"),
  epub: () => zip(make.epubParts("<h1>Annual report</h1><p>One</p>")),
};

export const samples = Object.entries(contents).map(([format, content]) => ({
  format,
  name: `a.${format}`,
  content,
  shows: "Annual report",
}));
