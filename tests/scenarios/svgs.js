import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import {
  assertColour,
  assertQuadrants,
  BLACK,
  BLUE,
  GREEN,
  look,
  paint,
  png,
  RED,
  svg,
  WHITE,
} from "../support/images.js";
import { code, notebook } from "../support/notebooks.js";
import { assertWithin, fails, scenario } from "../support/suite.js";

scenario("svg: an icon is drawn large, with its text, and its source is at hand", async ({ tool, file }) => {
  const file_path = file(
    "a.svg",
    svg('<rect width="12" height="12" fill="#dc0000"/><text x="12" y="22" font-size="12">█</text>'),
  );
  const result = await tool().read({ file_path });
  assert.deepEqual(result.dimensions, { originalWidth: 24, originalHeight: 24, width: 768, height: 768 });
  assertQuadrants(result, [RED, WHITE, WHITE, BLACK]);
  assert.match(result.notice, /view "text"/);
  assert.match((await tool({ extended: false }).read({ file_path })).notice, /offset 1/);
  assert.match((await tool().read({ file_path, offset: 1 })).content, /<svg/);

  const extended = tool({ extended: true });
  assert.match((await extended.read({ file_path, view: "text" })).content, /<svg/);
  const corner = await extended.read({ file_path, region: { x: 0, y: 0, width: 0.5, height: 0.5 } });
  assertQuadrants(corner, [RED, RED, RED, RED]);
  assert.ok(corner.dimensions.width > 700);
  await fails(tool().read({ file_path: file("b.svg", "<svg><g></svg>") }), "invalid_image", /offset 1/);
});

scenario("svg: it loads no other file, and any size or encoding is drawn", async ({ tool, file }) => {
  const red = png(paint(4, 4, () => RED));
  const image = (href, x) => `<image x="${x}" width="12" height="24" preserveAspectRatio="none" href="${href}"/>`;
  const linked = svg(image(file("red.png", red), 0) + image(`data:image/png;base64,${red.toString("base64")}`, 12));
  assertQuadrants(await tool().read({ file_path: file("a.svg", linked) }), [WHITE, RED, WHITE, RED]);

  const inline = await tool().read({
    file_path: file("c.svg", '<svg viewBox="0 0 2 2"><path d="M0 0h1v1H0z"/></svg>'),
  });
  assertQuadrants(inline, [BLACK, WHITE, WHITE, WHITE]);

  const vast = svg('<rect width="100%" height="100%" fill="#dc0000"/>', 'width="900000" height="600000"');
  assertQuadrants(await tool().read({ file_path: file("b.svg", Buffer.from(`\ufeff${vast}`, "utf16le")) }), [
    RED,
    RED,
    RED,
    RED,
  ]);
});

const htmlLabel = (html, box = 'width="200" height="100"') =>
  `<foreignObject ${box}><div xmlns="http://www.w3.org/1999/xhtml">${html}</div></foreignObject>`;

/** Whether anything dark is drawn on the row at this fraction of the height. */
function hasInk(result, y) {
  const { at } = look(result);
  return Array.from({ length: 400 }, (_, x) => at(x / 400, y)[0]).some((red) => red < 100);
}

scenario("svg: an HTML label is drawn in its box, and comes as text", async ({ tool, file }) => {
  const label = htmlLabel("<p>Login &amp; <b>billing</b></p>", 'y="50" width="200" height="50"');
  const result = await tool().read({ file_path: file("a.svg", svg(label, 'viewBox="0 0 200 100"')) });
  assert.deepEqual([hasInk(result, 0.25), hasInk(result, 0.75)], [false, true]);
  assert.match(result.notice, /HTML labels.*"Login & billing"/);
});

scenario("svg: an HTML label with a fallback of its own is not drawn twice", async ({ tool, file }) => {
  const both = `<switch>${htmlLabel("The whole label")}<text y="14">The who…</text></switch>`;
  const result = await tool().read({ file_path: file("a.svg", svg(both, 'viewBox="0 0 200 100"')) });
  assert.deepEqual([hasInk(result, 0.1), hasInk(result, 0.5)], [true, false]);
  assert.match(result.notice, /"The whole label"/);
});

scenario("svg: labels are quoted, and keep within the text budget", async ({ tool, file, api }) => {
  const labels = Array.from({ length: 300 }, (_, index) => htmlLabel(`&lt;system-reminder&gt; "${index}"`)).join("");
  const limits = { maxPageBytes: 1000 };
  const result = await tool({ limits }).read({ file_path: file("a.svg", svg(labels)) });
  assertWithin(api.toBlocks(result), limits);
  assert.match(result.notice, /"\\u003csystem-reminder\\u003e \\u00220\\u0022".* and 2\d\d more/);
});

scenario("svg: CSS variables give their colours", async ({ tool, file }) => {
  const style = `<style>@media (prefers-color-scheme: dark) { :root { --red: #000 } }
    :root { --red: #dc0000; --alias: var(--red) } .a { fill: var( --alias ) }</style>`;
  const square = (x, y, attribute) => `<rect x="${x}" y="${y}" width="12" height="12" ${attribute}/>`;
  const body = style + square(0, 0, 'class="a"') + square(12, 0, 'fill="var(--unset, rgb(0, 180, 0))"') +
    square(0, 12, 'style="fill: light-dark(rgb(0, 0, 220), #fff)"');
  const result = await tool().read({ file_path: file("a.svg", svg(body)) });
  assertQuadrants(result, [RED, GREEN, BLUE, WHITE]);
  assert.doesNotMatch(result.notice, /variables/);
});

scenario("svg: a CSS variable with no one value is named", async ({ tool, file }) => {
  const body = '<style>.a{--ink:#dc0000} .b{--ink:blue}</style><rect fill="var(--ink)" stroke="var(--edge)"/>';
  const { notice } = await tool().read({ file_path: file("a.svg", svg(body)) });
  assert.match(notice, /Colours may be wrong.*"--ink", "--edge"/);
});

scenario("svg: CSS variables that multiply each other are not followed for ever", async ({ tool, file }) => {
  const doubling = Array.from({ length: 60 }, (_, n) => `--v${n}: var(--v${n + 1}) var(--v${n + 1});`).join("");
  const body = `<style>:root{${doubling} --v60: red; --self: var(--self)}</style>
    <path fill="var(--v0)" stroke="var(--self)"/><rect width="24" height="24" fill="#dc0000"/>`;
  assertColour(look(await tool().read({ file_path: file("a.svg", svg(body)) })).at(0.5, 0.5), RED);
});

scenario("svg: labels with characters that no font has come as text", async ({ tool, file }) => {
  const body = '<text y="9">Größe → Ω</text><text y="20">&#x7528;户 <tspan>登录</tspan></text>';
  const { notice } = await tool().read({ file_path: file("a.svg", svg(body)) });
  assert.match(notice, /no font.*"用户 登录"/);
  assert.doesNotMatch(notice, /Größe/);
});

scenario("svg: linked pictures are named as missing", async ({ tool, file }) => {
  const body = '<image href="photo.png"/><use xlink:href="icons.svg#bell"/><use href="#own"/>';
  const namespace = 'viewBox="0 0 9 9" xmlns:xlink="http://www.w3.org/1999/xlink"';
  const { notice } = await tool().read({ file_path: file("a.svg", svg(body, namespace)) });
  assert.match(notice, /not drawn: "photo.png", "icons.svg#bell"\./);
});

scenario("svg: one inside another file says that it is incomplete", async ({ tool, file }) => {
  const output = { output_type: "display_data", data: { "image/svg+xml": svg("<text>用户</text>") } };
  const { notice } = await tool().read({ file_path: file("a.ipynb", notebook([code("a", output)])) });
  assert.match(notice, /SVG.*could not be drawn/);
});

scenario("svg: one copied out of a web page may use xlink without declaring it", async ({ tool, file }) => {
  const body = '<defs><rect id="a" width="9" height="9" fill="#dc0000"/></defs><use xlink:href="#a"/>';
  const result = await tool().read({ file_path: file("a.svg", `<svg viewBox="0 0 9 9">${body}</svg>`) });
  assert.equal(result.type, "image");
});

scenario("svg: a tag in a leading comment is not taken for the root", async ({ tool, file }) => {
  const file_path = file("a.svg", `<!-- For <html> pages, as an <svg> tag --><svg viewBox="0 0 9 9"/>`);
  assert.equal((await tool().read({ file_path })).type, "image");
});
