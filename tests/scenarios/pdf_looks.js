import assert from "node:assert/strict";
import { pdf, placed } from "../support/pdf.js";
import { scenario } from "../support/suite.js";

async function shown({ tool, file }, page) {
  const { pages } = await tool().read({ file_path: file("a.pdf", pdf([page])), view: "text" });
  return [pages[0].text, pages[0].annotations ?? ""];
}

/** In Courier at 10 points, each character is 6 wide. */
const typed = (x, y, text) => `BT /CO 10 Tf ${x} ${y} Td (${text}) Tj ET`;
const FEE = typed(100, 700, "The fee is 3060 euros");
const [OVER_30, OVER_3060] = ["166 702.5 12 0.5 re f", "166 702.8 m 190 702.8 l S"];

scenario("pdf text: what is struck out is marked, to the character", async (world) => {
  assert.deepEqual(await shown(world, `${FEE} ${OVER_30}`), ["The fee is ~~30~~60 euros", ""]);
  assert.deepEqual(await shown(world, `${OVER_3060} ${FEE}`), ["The fee is ~~3060~~ euros", ""]);
  assert.deepEqual(await shown(world, `${FEE} 100 702.5 126 0.5 re f`), ["~~The fee is 3060 euros~~", ""]);
  assert.deepEqual(await shown(world, `${typed(100, 700, "b = 2")} 100 702.5 30.5 0.5 re f`), ["~~b = 2~~", ""]);
});

scenario("pdf text: a strike is found on a turned page and inside a form", async (world) => {
  const turned = { content: `0 1 -1 0 792 0 cm ${FEE} ${OVER_30}`, extra: "/Rotate 90" };
  const nested = { content: `${FEE} 1 0 0 1 0 100 cm /Fm Do`, form: `1 0 0 1 0 -100 cm ${OVER_30}` };
  for (const page of [turned, nested]) assert.equal((await shown(world, page))[0], "The fee is ~~30~~60 euros");
});

scenario("pdf text: an underline, an overline, a grid line and a highlight are not strikes", async (world) => {
  for (
    const shape of ["166 698.5 24 0.5", "166 708 24 0.5", "20 702.5 500 0.5", "166 702.5 200 0.5", "166 697 24 11"]
  ) {
    assert.deepEqual(await shown(world, `0.8 g ${shape} re f 0 g ${FEE}`), ["The fee is 3060 euros", ""]);
  }
});

scenario("pdf text: a line that is not seen, or that only meets a symbol, strikes nothing", async (world) => {
  for (const line of [`/OC /Off BDC ${OVER_30} EMC`, `q 0 0 9 9 re W n ${OVER_30} Q`]) {
    assert.deepEqual(await shown(world, `${FEE} ${line}`), ["The fee is 3060 euros", ""]);
  }
  assert.deepEqual(await shown(world, `${typed(166, 700, "|>")} ${OVER_30}`), ["|>", ""]);
});

const hidden = (text) => `Covered or in a hidden layer, so not seen on the page: ${text}`;
const WHITE_OUT = "q 1 g 165 696 26 14 re f Q";

scenario("pdf text: a value that is painted over gives way to the one on top", async (world) => {
  const content = `${typed(100, 700, "The fee is 3060")} ${WHITE_OUT} ${typed(166, 700, "4175")}`;
  for (const page of [content, { content: "1 0 0 1 20 -50 cm /Fm Do", form: content }]) {
    assert.deepEqual(await shown(world, page), ["The fee is 4175", hidden("3060")]);
  }
});

scenario("pdf text: a new value keeps the digits that it shares with the one beneath", async (world) => {
  const content = `${typed(100, 720, "Terms")} ${FEE} ${WHITE_OUT} ${typed(166, 700, "3170")} ${
    typed(100, 680, "End")
  }`;
  assert.deepEqual(await shown(world, content), ["Terms\nThe fee is 3170 euros\nEnd", hidden("3060")]);
  const twice = `/OC /Off BDC ${FEE} ${FEE} EMC /OC /On BDC ${FEE} EMC`;
  assert.equal((await shown(world, twice))[0], "The fee is 3060 euros");
});

scenario("pdf text: a correction that is painted last is read in its line", async (world) => {
  const inPieces = [typed(100, 700, "The fee is"), typed(166, 700, "3060"), typed(196, 700, "euros")].join(" ");
  const later = [688, 676, 664].map((y) => typed(100, y, "and so the terms go on")).join(" ");
  for (const line of [FEE, inPieces]) {
    const [text] = await shown(world, `${line} ${later} ${WHITE_OUT} ${typed(166, 700.5, "4175")}`);
    assert.equal(text, `The fee is 4175 euros${"\nand so the terms go on".repeat(3)}`);
  }
});

scenario("pdf text: the digits on both sides of a covered one do not join", async (world) => {
  assert.deepEqual(await shown(world, `${FEE} 171.8 696 6.4 14 re f`), ["The fee is 3 60 euros", hidden("0")]);
});

scenario("pdf text: a cover may be drawn side by side, as LibreOffice draws one", async (world) => {
  const cover = "170 696 m 165 696 l 165 710 l 191 710 l 191 696 l 170 696 l h f*";
  assert.deepEqual(await shown(world, `${FEE} ${cover}`), ["The fee is  euros", hidden("3060")]);
});

scenario("pdf text: a shape that is behind the text, hollow or clipped away hides nothing", async (world) => {
  const box = "165 696 26 14 re";
  for (const page of [`${WHITE_OUT} ${FEE}`, `${FEE} ${box} S`, `${FEE} 0 0 9 9 re W n ${box} f`]) {
    assert.deepEqual(await shown(world, page), ["The fee is 3060 euros", ""]);
  }
});

scenario("pdf text: a layer that is off is kept apart from one that is on in the same place", async (world) => {
  const layer = (name, text) => `/OC /${name} BDC ${text} EMC`;
  const [english, french] = [placed([[50, 700, "Keep dry"]]), placed([[50, 700, "Tenir au sec"]])];
  const pages = [
    { content: `${layer("On", english)} ${layer("Off", french)}` },
    { content: `${layer("On", english)} ${layer("Off", "/Fm Do")}`, form: french },
  ];
  for (const page of pages) assert.deepEqual(await shown(world, page), ["Keep dry", hidden("Tenir au sec")]);
});

scenario("pdf text: the invisible text of a scan stays its text, in a layer too", async (world) => {
  assert.deepEqual(await shown(world, `/OC /On BDC 3 Tr ${FEE} EMC`), ["The fee is 3060 euros", ""]);
});
