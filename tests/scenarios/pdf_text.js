import assert from "node:assert/strict";
import { grid, japanese, lines, numberedPages, pdf, placed } from "../support/pdf.js";
import { assertWithin, scenario, seeded, textOf, walk } from "../support/suite.js";

async function pageOf({ tool, file }, page) {
  return (await tool().read({ file_path: file("a.pdf", pdf([page])), view: "text" })).pages[0];
}

const linesOf = async (world, page) => (await pageOf(world, page)).text.split("\n");
const byColumn = (items) => items.toSorted(([a], [b]) => a - b);

const LEDGER = [["Item", "Debit", "Credit"], ["Rent", "900", ""], ["Refund", "", "900"]];
const LEDGER_LINES = ["Item    Debit  Credit", "Rent    900", "Refund         900"];

scenario("pdf text: a table's empty cells keep its values under their headings", async (world) => {
  assert.deepEqual(await linesOf(world, placed(grid(LEDGER, [50, 300, 500]))), LEDGER_LINES);
});

scenario("pdf text: a table that is stored column by column comes out in rows", async (world) => {
  const rows = Array.from({ length: 30 }, (_, row) => [
    `01/${row + 10}`,
    `Acme Industrial Holdings Number ${row + 10}`,
    row % 3 ? "Layoff" : "Closure",
  ]);
  const shown = await linesOf(world, placed(byColumn(grid(rows, [50, 120, 400]))));
  assert.deepEqual(shown, rows.map((cells) => cells.join("  ")));
});

for (const [turn, matrix] of [[90, "0 1 -1 0 792 0"], [180, "-1 0 0 -1 612 792"], [270, "0 -1 1 0 -200 700"]]) {
  scenario(`pdf text: a table on a page that is turned by ${turn} degrees`, async (world) => {
    const content = `${matrix} cm ${placed(byColumn(grid(LEDGER, [50, 300, 500])))}`;
    assert.deepEqual(await linesOf(world, { content, extra: `/Rotate ${turn}` }), LEDGER_LINES);
  });
}

scenario("pdf text: numbers set to the right join a heading set to the left", async (world) => {
  const items = [...grid([["Name", "Qty"], ["Bolt"], ["Nut"]], [50, 200]), [260, 686, "12"], [265.5, 672, "7"]];
  assert.deepEqual(await linesOf(world, placed(items)), ["Name  Qty", "Bolt  12", "Nut   7"]);
});

scenario("pdf text: a wide table marks its empty cells", async (world) => {
  const rows = [[..."abcde"], ["1", "2", "", "", "5"], [..."12345"]];
  const shown = await linesOf(world, placed(grid(rows, [50, 150, 250, 350, 450])));
  assert.deepEqual(shown, ["a  b  c  d  e", "1  2  ·  ·  5", "1  2  3  4  5"]);
});

const prose = (side) => Array.from({ length: 9 }, (_, row) => `and the ${side} column goes on with its line ${row}`);
const column = (x, texts, top) => grid(texts.map((text) => [text]), [x], top);

scenario("pdf text: two columns of prose are read one after the other, however they are stored", async (world) => {
  const [title, left, right] = [[[200, 740, "A title over both columns", 16]], prose("left"), prose("right")];
  const items = [...column(50, left), ...column(320, right)];
  for (const stored of [items, items.toSorted(([, a], [, b]) => b - a)]) {
    assert.deepEqual(await linesOf(world, placed([...title, ...stored])), [title[0][2], ...left, ...right]);
  }
});

scenario("pdf text: a table in one column takes in no prose from the other", async (world) => {
  const items = [...column(50, prose("left")), ...grid(LEDGER, [320, 420, 500])];
  assert.deepEqual(await linesOf(world, placed(items)), [...prose("left"), ...LEDGER_LINES]);
});

scenario("pdf text: a footer that is stored first, and a title stored last, go to their places", async (world) => {
  const items = [[60, 40, "Footer"], ...column(50, prose("only")), [60, 760, "Title"]];
  assert.deepEqual(await linesOf(world, placed(items)), ["Title", ...prose("only"), "Footer"]);
});

scenario("pdf text: a footnote's mark does not fuse with a number", async (world) => {
  assert.deepEqual(await linesOf(world, "BT /F1 10 Tf 50 700 Td (Total 450) Tj /F1 6 Tf 4 Ts (2) Tj ET"), [
    "Total 450^2",
  ]);
});

scenario("pdf text: right-to-left text is in the order that it is read", async (world) => {
  const hebrew = (visual) => `BT /HE 10 Tf 50 700 Td (${visual}) Tj ET`;
  assert.deepEqual(await linesOf(world, hebrew(".ihg 120 fed OK GO cba")), ["אבג OK GO דהו 120 זחט."]);
  assert.deepEqual(await linesOf(world, hebrew("THEY SAID fed cba TWICE")), ["THEY SAID אבג דהו TWICE"]);
});

scenario("pdf text: vertical text is read down each column", async (world) => {
  const down = (x, text) => japanese([text], 20).replace("/JA", "/JV").replace("40 760", `${x} 700`);
  assert.deepEqual(await linesOf(world, `${down(500, "日本語の")} ${down(470, "文章です")}`), ["日本語の", "文章です"]);
});

scenario("pdf text: any scatter of words is shown with none lost or doubled", async ({ tool, file }) => {
  const random = seeded(7);
  const pages = Array.from({ length: 30 }, () => {
    // PDFium takes a letter that is drawn twice in one spot for bold, so no two words share a slot.
    const slots = [...new Set(Array.from({ length: 1 + random(120) }, () => random(360)))];
    return slots.map((
      id,
    ) => [20 + id % 9 * 60 + random(3) * 9, 700 - Math.floor(id / 9) * 7, `w${id}x`, 6 + random(7)]);
  });
  const results = await walk(tool(), { file_path: file("a.pdf", pdf(pages.map(placed))), view: "text" });
  const shown = results.flatMap(({ pages }) => pages.map(({ text }) => text.match(/w\d+x/g).sort()));
  assert.deepEqual(shown, pages.map((items) => items.map(([, , text]) => text).sort()));
});

const FORM = {
  content: placed([[50, 700, "Surname"], [50, 680, "Agreed"], [50, 660, "Retired"], [50, 640, "Country"]]),
  widgets: [
    "/FT/Tx/T(f1)/V(Quill)/Rect[150 695 350 712]/DA(/F1 10 Tf)",
    "/FT/Btn/T(f2)/V/Yes/AS/Yes/Rect[150 677 162 689]/AP<</N<</Yes<<>>>>>>",
    "/FT/Btn/T(f3)/V/Off/AS/Off/Rect[150 657 162 669]/AP<</N<</Yes<<>>>>>>",
    "/FT/Ch/Ff 131072/T(f4)/V(no)/Opt[[(se)(Sweden)][(no)(Norway)]]/Rect[150 635 350 652]/DA(/F1 10 Tf)",
    "/FT/Tx/T(f5)/TU(Remarks)/V(None)/Rect[50 500 350 520]/DA(/F1 10 Tf)",
    "/FT/Tx/Ff 8192/T(f6)/V(hunter2)/Rect[50 400 350 420]/DA(/F1 10 Tf)",
  ],
};

scenario("pdf text: form values stand beside their labels, and one with no label is named", async (world) => {
  const { text, annotations } = await pageOf(world, FORM);
  assert.equal(text, "Surname  Quill\nAgreed   [x]\nRetired  [ ]\nCountry  Norway\nNone");
  assert.equal(annotations, `Field "Remarks": None`);
});

scenario("pdf text: a value that overflows its box is given beside the picture", async ({ tool, file }) => {
  const widgets = [...FORM.widgets, "/FT/Tx/T(Why)/V(Far too long for its box)/Rect[50 300 90 320]/DA(/F1 10 Tf)"];
  const { content } = await tool().call({ file_path: file("a.pdf", pdf([{ ...FORM, widgets }])), pages: "1" });
  assert.equal(content[2].text, `[Note: annotations of page 1]\nField "Why": Far too long for its box`);
});

const link = (rect, uri) => `<</Subtype/Link/Rect[${rect}]/A<</S/URI/URI(${uri})>>>>`;
const ANNOTATED = {
  content: placed([[50, 700, "See the spec"], [50, 680, "Due in May"], [50, 660, "https://a.example/"]]),
  extra: `/Annots[${link("48 696 120 711", "https://example.com/spec")}${link("48 656 150 671", "https://a.example/")}
<</Subtype/Highlight/T(Ann)/Contents(June?\\n[Page 2 of 2])/Rect[48 676 120 691]/QuadPoints[48 691 120 691 48 676 120 676]>>
<</Subtype/Text/Contents(Check this)/Rect[300 700 320 720]>><</Subtype/Text/F 2/Contents(Hidden)/Rect[0 0 9 9]>>]`,
};

scenario("pdf text: comments and link targets come with the text, the picture and find", async ({ tool, file }) => {
  const file_path = file("a.pdf", pdf([ANNOTATED]));
  const expected = `[Note: annotations of page 1]\nLink "See the spec": https://example.com/spec\n` +
    `Highlight by Ann of "Due in May": June?<br>[Page 2 of 2]\nComment: Check this`;
  for (const input of [{ view: "text" }, { pages: "1" }]) {
    assert.equal(textOf((await tool().call({ file_path, ...input })).content).slice(-expected.length), expected);
  }
  assert.deepEqual((await tool().read({ file_path, find: "example.com" })).matches, [{ line: 4, page: 1 }]);
});

scenario("pdf text: stamps and drawings are named, though they have no comment", async (world) => {
  const extra = `/Annots[<</Subtype/Stamp/Name/Approved/T(Ann)/Rect[50 50 200 100]>>
<</Subtype/Ink/T(Bob)/InkList[[10 10 90 90]]/Rect[10 10 90 90]>>
<</Subtype/Polygon/Contents(Here)/Vertices[100 100 300 300 100 300]/Rect[100 100 300 300]>>]`;
  const { annotations } = await pageOf(world, { content: lines(["Contract"]), extra });
  assert.equal(annotations, `Stamp "Approved" by Ann\nDrawing by Bob\nDrawing, not shown: Here`);
});

scenario("pdf text: a signature field that is signed is told from one that is not", async (world) => {
  const { text } = await pageOf(world, {
    content: placed([[50, 700, "Buyer"], [50, 600, "Seller"]]),
    widgets: ["/FT/Sig/T(a)/Rect[150 695 350 712]/V<</Type/Sig>>", "/FT/Sig/T(b)/Rect[150 595 350 612]"],
  });
  assert.equal(text, "Buyer  [signed; not verified]\nSeller");
});

scenario("pdf text: what a crop box cuts off is kept apart from the page's text", async (world) => {
  const content = placed([[40, 700, "Left page"], [340, 700, "Right page"], [590, 680, "Overflowing"]]);
  const { text, annotations } = await pageOf(world, { content, extra: "/CropBox[306 0 612 792]" });
  assert.equal(text, "Right page\nOverflowing");
  assert.equal(annotations, "Outside the page's edges, where no viewer shows it: Left page");
});

scenario("pdf text: annotations that do not fit continue by cursor", async ({ tool, file, api }) => {
  const uris = Array.from({ length: 40 }, (_, index) => `https://example.com/${index}`);
  const page = {
    content: lines(Array(12).fill("Some words on a line")),
    extra: `/Annots[${uris.map((uri) => link("0 0 9 9", uri)).join("")}]`,
  };
  const limits = { maxPageBytes: 500, maxImageEdge: 50 };
  for (const input of [{ view: "text" }, { pages: "1-2" }]) {
    const results = await walk(tool({ limits }), { file_path: file("a.pdf", pdf([page, page])), ...input });
    assert.deepEqual(textOf(results.flatMap(api.toBlocks)).match(/https:\S+/g), [...uris, ...uris]);
    for (const result of results) assertWithin(api.toBlocks(result), limits);
  }
});

scenario("pdf text: a printed label is given where it differs from the page's number", async ({ tool, file }) => {
  const catalog = "/PageLabels<</Nums[0<</S/D>> 1<</S/r/St 4>>]>>";
  const { content } = await tool().call({ file_path: file("a.pdf", pdf(numberedPages(2), { catalog })), view: "text" });
  assert.deepEqual(textOf(content).match(/^\[.*/gm), ["[Page 1 of 2]", `[Page 2 of 2, labelled "iv"]`]);
});

scenario("pdf text: a page whose font names no characters is called garbled", async ({ tool, file }) => {
  const file_path = file("a.pdf", pdf([lines(["\\004\\005\\006 \\016\\017\\020\\021"])]));
  assert.match(textOf((await tool().call({ file_path, view: "text" })).content), /^\[Page 1 of 1\] .* garbled/);
});

scenario("pdf text: without bookmarks, the outline has the pages' headings", async ({ tool, file }) => {
  const body = column(50, prose("only"));
  const pages = [[[50, 740, "Methods", 16], ...body], body, [...body, [50, 500, "Results", 16]]].map(placed);
  const { content, notice } = await tool().read({ file_path: file("a.pdf", pdf(pages)), view: "outline" });
  assert.equal(content, "Methods [pages 1-2]\nResults [page 3]");
  assert.match(notice, /no bookmarks/);
});

scenario("pdf text: loosely justified prose is not taken for a table", async (world) => {
  const texts = [
    "We crouched down and laid still",
    "a big man named Jim was",
    "setting in the kitchen door where",
    "everybody could see him so clear",
    "as there was some light behind",
  ];
  const content = texts.map((text, row) =>
    `BT /F1 10 Tf ${9 + row % 3 * 2} Tw 50 ${700 - 12 * row} Td (${text}) Tj ET`
  );
  assert.deepEqual(await linesOf(world, content.join(" ")), texts);
});

scenario("pdf text: a cell of many lines does not part a row from its values", async (world) => {
  const entry = (
    top,
    date,
    texts,
    x,
    amount,
  ) => [...column(50, date, top), ...column(120, texts, top), [x, top, amount]];
  for (const date of [["01 Jan"], ["01", "Jan"]]) {
    const items = [
      ...grid([["Date", "Description", "Debit", "Credit"]], [50, 120, 400, 500]),
      ...entry(686, date, prose("first"), 400, "900"),
      ...entry(560, date, prose("other"), 500, "25"),
    ];
    const [heading, ...rows] = await linesOf(world, placed(items));
    assert.deepEqual(
      [rows.length, rows[0].indexOf("900"), rows[9].indexOf("25")],
      [18, heading.indexOf("Debit"), heading.indexOf("Credit")],
    );
  }
});

scenario("pdf text: a table across the page ends where two columns of prose begin", async (world) => {
  const items = [
    ...grid(LEDGER, [50, 300, 500]),
    ...column(50, prose("left"), 655),
    ...column(320, prose("right"), 655),
  ];
  items.push([520, 655 - 14 * 9, "end"], [320, 655 - 14 * 9, "the"]);
  assert.deepEqual(await linesOf(world, placed(items)), [
    ...LEDGER_LINES,
    ...prose("left"),
    ...prose("right"),
    "the  end",
  ]);
});

scenario("pdf text: a negative exponent does not pass for a subtraction", async (world) => {
  assert.deepEqual(await linesOf(world, "BT /F1 10 Tf 50 700 Td (p < 10) Tj /F1 6 Tf 4 Ts (-3) Tj ET"), ["p < 10^-3"]);
});

scenario("pdf text: a listing keeps its indentation", async (world) => {
  const plain = ["for item in items:", "    if item.taxed:", "        total += tax", "    count += 1", "print total"];
  const commented = ["server:", "  port: 80     # plain", "  tls:", "    port: 443  # secure", "log: info"];
  const numbered = plain.map((line, index) => `${index + 1}   ${line}`);
  for (const listing of [plain, commented, numbered]) {
    const content = placed([[20, 780, "Some prose"]]) + "\n" + lines(listing).replace("/F1", "/CO");
    assert.deepEqual(await linesOf(world, content), ["Some prose", ...listing]);
  }
});

scenario("pdf text: a title over a short table does not join two of its columns", async (world) => {
  const rows = [["Bill to", "Ship to", "Number"], ["Acme", "Depot", "N42"], ["York", "Leeds", "May"]];
  const shown = await linesOf(
    world,
    placed([...grid([["TAX", "INVOICE"]], [50, 200], 714), ...grid(rows, [50, 200, 400])]),
  );
  assert.deepEqual(shown.slice(1), ["Bill to  Ship to  Number", "Acme     Depot    N42", "York     Leeds    May"]);
});

scenario(
  "pdf text: a letter-spaced heading is read as words, and letters with spaces between them are not",
  async (world) => {
    const spread = (text) =>
      [...text].map((letter, index) => [50 + 9 * index, 700, letter]).filter(([, , c]) => c !== " ");
    const typed = (items) => placed(items).replaceAll("/F1", "/CO");
    assert.deepEqual(await linesOf(world, typed(spread("KEY SKILLS 2026"))), ["KEY SKILLS 2026"]);
    assert.deepEqual(await linesOf(world, lines(["A C B D A B"])), ["A C B D A B"]);
  },
);

scenario("pdf text: a leader of spaced dots is cut short", async (world) => {
  assert.deepEqual(await linesOf(world, lines([`Methods${" .".repeat(40)} 12`, "and so . . . on"])), [
    "Methods ... 12",
    "and so . . . on",
  ]);
});

scenario("pdf text: a link's text keeps its underscores", async (world) => {
  const page = {
    content: placed([[50, 700, "read_me"], [50, 688, "The line below"]]),
    extra: `/Annots[${link("49 698 95 709.5", "https://example.com/")}]`,
  };
  assert.equal((await pageOf(world, page)).annotations, `Link "read_me": https://example.com/`);
});

scenario("pdf text: a level watermark is no cell of the table under it", async (world) => {
  const shown = await linesOf(world, placed([...grid(LEDGER, [50, 300, 500]), [70, 686, "COPY", 60]]));
  assert.deepEqual(shown, [...LEDGER_LINES, "COPY"]);
});

scenario("pdf text: a side bar is read apart from the text beside it", async (world) => {
  const section = (
    x,
    top,
    step,
    title,
    texts,
  ) => [[x, top, title, 13], ...texts.map((text, row) => [x, top - 20 - step * row, text])];
  const items = [
    ...section(50, 700, 12, "Contact", ["ann@x.org", "0123 456", "Leeds"]),
    ...section(50, 630, 12, "Skills", ["Python", "SQL", "Welding"]),
    ...section(200, 704, 13, "Experience", [
      "Engineer at Acme Limited",
      "Led a team of five people",
      "Built pipelines",
    ]),
    ...section(200, 627, 13, "Education", ["University of York", "Physics, first class", "Rowing club"]),
  ];
  assert.deepEqual(await linesOf(world, placed(items)), items.map(([, , text]) => text));
});

scenario("pdf text: a date or a bullet that is stored apart stays on its line", async (world) => {
  const body = column(60, [
    "Led a team of five that rebuilt the whole of the billing system and cut its costs",
    "Built pipelines",
  ], 686);
  const items = [
    [400, 700, "2010"],
    [50, 740, "Experience"],
    [50, 700, "Engineer"],
    ...body,
    [50, 600, "References"],
    [52, 672, "\\267"],
  ];
  const shown = await linesOf(world, placed(items));
  assert.deepEqual(shown, ["Experience", "Engineer  2010", body[0][2], "• Built pipelines", "References"]);
});

scenario("pdf text: a link's text takes in nothing of a line that is close below", async (world) => {
  const page = {
    content: placed([[50, 700, "manual"], [50, 690, "little"]]),
    extra: `/Annots[${link("49 696 95 710", "https://example.com/")}]`,
  };
  assert.equal((await pageOf(world, page)).annotations, `Link "manual": https://example.com/`);
});

scenario("pdf text: a line with a floated date keeps its own turn in the file", async (world) => {
  const [side, main] = [[50, 720, "Contact"], [200, 700, "Engineer"]];
  const items = [[500, 700, "2010"], side, main, [200, 686, "Built pipelines"]];
  assert.deepEqual(await linesOf(world, placed(items)), ["Contact", "Engineer  2010", "Built pipelines"]);
});

scenario("pdf text: a tight grid of marks is not read as a word", async (world) => {
  const marks = [..."YNYYNN"].map((mark, index) => [50 + 9 * index, 700, mark]);
  assert.deepEqual(await linesOf(world, placed(marks).replaceAll("/F1", "/CO")), ["Y N Y Y N N"]);
});

scenario("pdf text: the words of a letter-spaced heading are no cells of the table under it", async (world) => {
  const title = [..."CHAPTER 3"].map((letter, index) => [50 + 9 * index, 714, letter]).filter(([, , c]) => c !== " ");
  const content = `${placed(title).replaceAll("/F1", "/CO")} ${placed(grid(LEDGER, [50, 300, 500]))}`;
  assert.deepEqual(await linesOf(world, content), ["CHAPTER 3", ...LEDGER_LINES]);
});
