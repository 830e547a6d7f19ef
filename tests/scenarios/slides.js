// PowerPoint presentations.
import assert from "node:assert/strict";
import { linesIn, pptxParts, root, shape, square, text } from "../support/documents.js";
import { scenario } from "../support/suite.js";
import { zip } from "../support/zip.js";

const deck = (...slides) => zip(pptxParts(slides));
const THREE = [{ shapes: shape("one") }, { shapes: shape("two"), hidden: true }, { shapes: shape("three") }];

/** A scenario of one slide, and the lines under its heading. */
function shows(name, slide, options, expected) {
  scenario(`slides: ${name}`, async (world) => {
    assert.deepEqual((await linesIn(world, zip(pptxParts([slide], options)))).slice(1), expected);
  });
}

scenario("slides: they are numbered in show order, and hidden ones are marked", async (world) => {
  assert.match(
    (await linesIn(world, deck(...THREE))).join("\n"),
    /Slide 1 of 3.*\none\n.*Slide 2 of 3, hidden.*\ntwo\n.*Slide 3 of 3.*\nthree$/,
  );
});

scenario("slides: pages selects them", async (world) => {
  assert.match((await linesIn(world, deck(...THREE), { pages: "3" })).join("\n"), /^.*Slide 3 of 3.*\nthree$/);
});

scenario("slides: one that is asked for has its picture, though an earlier one has it too", async ({ tool, file }) => {
  const slide = { shapes: '<p:pic><a:blip r:embed="p"/></p:pic>', related: { p: ["image", "../a.png", square()] } };
  assert.equal((await tool().read({ file_path: file("a", deck(slide, slide)), pages: "2" })).pictures.length, 1);
});

scenario("slides: one that is missing keeps its number", async (world) => {
  const { "ppt/slides/slide2.xml": _, ...parts } = pptxParts(THREE);
  assert.match((await linesIn(world, zip(parts))).join("\n"), /Slide 2 of 3.*\n.*missing.*\n.*Slide 3 of 3/);
});

scenario("slides: a footer and the master's text are given once", async (world) => {
  const slide = { shapes: shape("Acme", { role: "ftr" }) + shape("1", { role: "sldNum" }) };
  const lines = await linesIn(
    world,
    zip(pptxParts([slide, slide], { master: shape("Secret") + shape("Click to edit", { role: "title" }) })),
  );
  assert.deepEqual(lines.filter((line) => !line.includes("Slide")), ["[footer] Acme", "[on the layout] Secret"]);
});

shows(
  "the title comes first, and a body has its master's bullets",
  {
    shapes: shape(text("point") + text("plain", "<a:pPr><a:buNone/></a:pPr>"), { role: "body" }) +
      shape("Title", { role: "title" }),
  },
  {},
  ["# Title", "- point", "plain"],
);

const numbered = (content, level, scheme) =>
  text(content, `<a:pPr lvl="${level}"><a:buAutoNum type="${scheme}" startAt="2"/></a:pPr>`);

shows(
  "numbered lists count at each level",
  {
    shapes: shape(
      numbered("a", 0, "arabicPeriod") + numbered("b", 1, "alphaUcParenR") + numbered("c", 0, "arabicPeriod"),
    ),
  },
  {},
  ["2. a", "  B) b", "3. c"],
);

shows("notes follow, without their page number", { shapes: shape("text"), notes: "Smile" }, {}, [
  "text",
  "[notes] Smile",
]);

shows("a hidden shape is marked", { shapes: shape("answer", { hidden: 1 }) }, {}, ["[hidden] answer"]);

shows(
  "connectors say what they join",
  {
    shapes: shape("Start", { id: 2 }) + shape("End", { id: 3 }) +
      '<p:cxnSp><p:nvCxnSpPr><p:cNvCxnSpPr><a:stCxn id="2"/><a:endCxn id="3"/>' +
      '</p:cNvCxnSpPr></p:nvCxnSpPr><p:spPr><a:ln><a:tailEnd type="triangle"/></a:ln></p:spPr></p:cxnSp>',
  },
  {},
  ["Start", "End", "[connectors] Start → End"],
);

const WATERFALL = '<cx:chartData><cx:data id="0"><cx:strDim><cx:lvl><cx:pt idx="0">Costs</cx:pt></cx:lvl></cx:strDim>' +
  '<cx:numDim><cx:lvl formatCode="General"><cx:pt idx="0">-5</cx:pt></cx:lvl></cx:numDim></cx:data></cx:chartData><cx:chart><cx:plotArea>' +
  '<cx:series layoutId="waterfall"><cx:tx><cx:v>2024</cx:v></cx:tx><cx:dataId val="0"/></cx:series></cx:plotArea></cx:chart>';

shows(
  "a chart of the newer kinds is its values",
  {
    shapes: '<cx:chart r:id="c"/>',
    related: { c: ["chartEx", "../chart.xml", root("cx:chartSpace", WATERFALL)] },
  },
  {},
  ["[waterfall chart]", "| | 2024 |", "|-|-|", "| Costs | -5 |"],
);

const THREAD =
  `<p188:cm authorId="A" status="resolved"><p188:replyLst><p188:reply authorId="B"><p188:txBody>${
    text("Done")
  }</p188:txBody>` +
  `</p188:reply></p188:replyLst><p188:txBody>${text("Fix")}</p188:txBody></p188:cm>`;

shows("comments have their authors and replies", {
  shapes: "",
  related: { c: ["comments", "../comments.xml", root("p188:cmLst", THREAD)] },
}, {
  related: {
    a: [
      "authors",
      "authors.xml",
      root("p188:authorLst", '<p188:author id="A" name="Ann"/><p188:author id="B" name="Bo"/>'),
    ],
  },
}, ["[comment by Ann, resolved] Fix", "[reply by Bo] Done"]);
