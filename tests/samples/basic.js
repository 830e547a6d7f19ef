import { jpeg, quadrants } from "../support/images.js";
import { code, notebook } from "../support/notebooks.js";
import { numberedPages, pdf } from "../support/pdf.js";

const drawing = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><text y="8">a</text></svg>';

export const samples = [
  { format: "text", name: "a.txt", content: () => "one\ntwo\nthree\n", shows: "two" },
  { format: "notebook", name: "a.ipynb", content: () => notebook([code("a = 1"), code("b = 2")]), shows: "b = 2" },
  { format: "image", name: "a.jpg", content: () => jpeg(quadrants(2200, 300)), shows: "2200x300" },
  { format: "svg", name: "a.svg", content: () => drawing, shows: "drawn as a picture" },
  {
    format: "pdf",
    name: "a.pdf",
    content: () => pdf(numberedPages(2)),
    input: { view: "text" },
    shows: "This is page 2",
  },
];
