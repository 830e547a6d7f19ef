// What is timed. A floor is set against the fastest agent's tool, unless `against` names a peer.
// `fresh` gives each read a new tool, so that nothing is indexed. `sameSize` asks for the picture size that qwen-code made.

const ALL = ["pi", "qwen-code", "gemini-cli", "mcp-fs"];
const RANGED = ALL.slice(0, 3);
const LARGE = ALL.slice(0, 2);

export const ROWS = [
  { name: "11 KB source", file: "11k.js", peers: ALL, floor: 2 },
  { name: "45 KB source", file: "45k.js", peers: ALL, floor: 2 },
  { name: "45 KB, CRLF", file: "crlf.js", peers: ALL },
  { name: "45 KB, Chinese", file: "cjk.txt", peers: ALL, floor: 1.5 },
  { name: "90 KB, UTF-16", file: "utf16.js", peers: ["qwen-code", "gemini-cli"] },
  { name: "very short lines", file: "short.txt", peers: RANGED },
  { name: "minified, one line", file: "min.js", peers: RANGED },
  {
    name: "middle of 10 MB, no index",
    file: "10m.log",
    range: { offset: 50_000 },
    fresh: true,
    peers: RANGED,
    floor: 5,
  },
  { name: "first page of 1 GB", file: "1g.log", fresh: true, peers: ["qwen-code"], floor: 5 },
  {
    name: "line 10,000,000 of 1 GB, no index",
    file: "1g.log",
    range: { offset: 1e7 },
    fresh: true,
    peers: LARGE,
    floor: 5,
  },
  {
    name: "line 10,000,000 of 1 GB, again",
    file: "1g.log",
    range: { offset: 1e7 },
    peers: LARGE,
    against: "pi",
    floor: 100,
  },
  { name: "12 MP photo to 2000 px", file: "12mp.jpg", peers: ["pi"], floor: 5 },
  {
    name: "12 MP photo, same size",
    file: "12mp.jpg",
    sameSize: true,
    peers: ["qwen-code"],
    against: "qwen-code",
    floor: 1,
  },
  { name: "retina screenshot", file: "retina-rgba.png", peers: ["pi", "qwen-code"], floor: 2 },
  {
    name: "retina screenshot, RGBA, same size",
    file: "retina-rgba.png",
    sameSize: true,
    peers: ["qwen-code"],
    against: "qwen-code",
    floor: 1,
  },
  {
    name: "retina screenshot, RGB, same size",
    file: "retina.png",
    sameSize: true,
    peers: ["qwen-code"],
    against: "qwen-code",
    floor: 1,
  },
  { name: "palette screenshot, same size", file: "retina-palette.png", sameSize: true, peers: ["qwen-code"] },
  { name: "small screenshot", file: "small.png", peers: LARGE },
  { name: "12 MP WebP, same size", file: "12mp.webp", sameSize: true, peers: ["qwen-code"] },
  { name: "small WebP", file: "small.webp", peers: LARGE },
  { name: "small GIF", file: "small.gif", peers: ["pi"] },
  { name: "small photo", file: "small.jpg", peers: LARGE },
  { name: "SVG with text", file: "drawing.svg", peers: [] },
  {
    name: "10 PDF pages",
    file: "paper.pdf",
    range: { pages: "1-10" },
    peers: ["pdftoppm"],
    against: "pdftoppm",
    floor: 1.2,
  },
  { name: "1 PDF page", file: "paper.pdf", range: { pages: "1" }, peers: ["pdftoppm"] },
  { name: "scanned page", file: "scan.pdf", range: { pages: "1" }, peers: ["pdftoppm"] },
  { name: "small notebook", file: "small.ipynb", fresh: true, peers: [] },
  {
    name: "first page of a 50 MB notebook",
    file: "50m.ipynb",
    fresh: true,
    peers: ["JSON.parse"],
    against: "JSON.parse",
    floor: 0.5,
  },
];

/** A row for a file of the user's own. */
export function rowFor(path) {
  const name = path.split("/").at(-1);
  if (/\.pdf$/i.test(path)) return { name, file: path, range: { pages: "1-10" }, peers: ["pdftoppm"] };
  return /\.(png|jpe?g|webp)$/i.test(path)
    ? { name, file: path, sameSize: true, peers: ["qwen-code"] }
    : { name, file: path, peers: RANGED };
}
