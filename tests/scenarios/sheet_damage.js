// Damage inside the zip, where the checksums are right and only our own mapping can notice.
import assert from "node:assert/strict";
import { runs, seed } from "../support/fuzz.js";
import { scenario, seeded } from "../support/suite.js";
import { NAMESPACES, odsCell, odsParts, odsRow, odsTable, ordersParts, relationships } from "../support/workbooks.js";
import { zip } from "../support/zip.js";

const VALUES = [
  "",
  "0",
  "-1",
  "1.5",
  "1e99",
  "4294967296",
  "NaN",
  "ZZZZ9",
  "XFE1:A0",
  "__proto__",
  "s",
  "d",
  "[$-x]0/0e",
  "&#0;",
  "../..",
];
const CALLS = [{}, {}, { offset: 3 }, { tail: 2 }, { find: "o" }, { view: "outline" }];

/** Most changes keep the XML well-formed, so that they get past the parser. */
const CHANGES = [
  [/="[^"]*"/g, (pick) => `="${pick(VALUES)}"`],
  [/ [\w:-]+="[^"]*"/g, () => ""],
  [/>[^<]+</g, (pick) => `>${pick(VALUES)}<`],
  [/<([\w:-]+)[^<>]*>(?:(?!<\1[ >]).)*?<\/\1>|<[^<>]*\/>/g, (pick, element) => pick(["", element + element])],
  [
    /<(c|row|v|f|si|t|text:p|table:table-cell)\b[^<>]*>(.*?)<\/\1>/g,
    (pick, element, name, inside) => pick([inside, `<${name}>${element}</${name}>`]),
  ],
  [/[<>"/]/g, () => ""],
];

const XLSX = {
  ...ordersParts(4, {
    after:
      '<mergeCells><mergeCell ref="A1:B2"/></mergeCells><hyperlinks><hyperlink ref="B2" location="A1"/></hyperlinks>',
  }),
  "xl/_rels/sheet0.xml.rels": relationships({ n: ["comments", "notes.xml"], d: ["drawing", "drawing.xml"] }),
  "xl/notes.xml":
    `<comments ${NAMESPACES}><commentList><comment ref="C9" authorId="0"><text><t>a</t></text></comment></commentList></comments>`,
  "xl/drawing.xml":
    `<xdr:wsDr ${NAMESPACES}><xdr:oneCellAnchor><xdr:from><xdr:col>1</xdr:col><xdr:row>1</xdr:row></xdr:from>` +
    '<xdr:pic><a:blip r:embed="i"/></xdr:pic><c:chart r:id="i"/></xdr:oneCellAnchor></xdr:wsDr>',
  "xl/_rels/drawing.xml.rels": relationships({ i: ["image", "notes.xml"] }),
};

const ODS = odsParts(odsTable("T", [
  '<table:table-column table:number-columns-repeated="2" table:visibility="collapse"/>',
  odsRow(
    [odsCell('a<text:s text:c="2"/>', 'table:number-columns-repeated="2" table:formula="of:=[.A1]"')],
    'table:number-rows-repeated="2"',
  ),
  odsRow([
    odsCell("b", 'table:number-rows-spanned="2"'),
    '<table:table-cell><draw:frame><draw:object xlink:href="."/></draw:frame></table:table-cell>',
  ]),
]));

for (const [format, original] of Object.entries({ xlsx: XLSX, ods: ODS })) {
  scenario(`${format}: changed XML gives a result or a fault of the file`, async ({ tool, file }) => {
    const random = seeded(seed);
    const pick = (items) => items[random(items.length)];
    const reader = tool({ dedupe: false });
    const outcomes = new Set();
    for (let run = 0; run < runs(120); run++) {
      const parts = { ...original };
      for (let count = 1 + random(3); count > 0; count--) {
        const path = random(2)
          ? pick(Object.keys(parts))
          : Object.keys(parts).find((name) => /sheet0|content\./.test(name));
        const [pattern, change] = pick(CHANGES);
        const match = pick([...parts[path].matchAll(pattern)].filter(([text]) => !text.includes("http")));
        if (match) {
          parts[path] = parts[path].slice(0, match.index) + change(pick, ...match) +
            parts[path].slice(match.index + match[0].length);
        }
      }
      const file_path = file(`changed-${run % 50}.${format}`, zip(parts));
      const outcome = await reader.read({ file_path, ...pick(CALLS) }).then(() => "result", (error) => {
        assert.ok(
          error.name === "ReadError" && error.code !== "io_error",
          `run ${run}: ${error.cause?.stack ?? error.stack}`,
        );
        return error.code;
      });
      outcomes.add(outcome);
    }
    assert.ok(outcomes.has("result") && outcomes.has("invalid_document"));
  });
}
