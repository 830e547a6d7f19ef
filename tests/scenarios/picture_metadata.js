// A picture says where and by whom it was taken. None of that may reach a provider.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { exif, jpeg, jpegSegment, png, quadrants, RED, riff, spliced, webp, webpWith } from "../support/images.js";
import { code, notebook, plot } from "../support/notebooks.js";
import { chunk } from "../support/png.js";
import { scenario } from "../support/suite.js";

const SECRET = Buffer.from("GPS 48.8584 N 2.2945 E");
const tagged = Buffer.concat([exif(1), SECRET]);
const labelled = (label, data) => Buffer.concat([Buffer.from(label), data]);

function taggedJpeg(bare) {
  const segments = [
    jpegSegment(0xe1, labelled("Exif\0\0", tagged)),
    jpegSegment(0xe1, labelled("http://ns.adobe.com/xap/1.0/\0", SECRET)),
    jpegSegment(0xed, labelled("Photoshop 3.0\0", SECRET)),
    jpegSegment(0xe0, labelled("JFXX\0", SECRET)),
  ];
  return Buffer.concat([spliced(spliced(bare, -2, jpegSegment(0xfe, SECRET)), 2, ...segments), SECRET]);
}

const CASES = {
  JPEG: [() => jpeg(quadrants(64, 48)), taggedJpeg],
  PNG: [() => png(quadrants(64, 48)), (bare) => {
    const chunks = [chunk("eXIf", tagged), ...["tEXt", "iTXt", "prVt"].map((type) => chunk(type, SECRET))];
    return Buffer.concat([spliced(spliced(bare, -12, ...chunks), 33, ...chunks), SECRET]);
  }],
  WebP: [
    () => webp(64, 48, RED),
    () => Buffer.concat([webpWith(64, 48, RED, riff("EXIF", tagged), riff("XMP ", SECRET)), SECRET]),
  ],
};

for (const [name, [make, tag]] of Object.entries(CASES)) {
  scenario(`metadata: a small ${name} is sent as the same file without any`, async ({ tool, file }) => {
    const bare = make();
    const { base64 } = await tool().read({ file_path: file("a", tag(bare)) });
    assert.equal(base64, bare.toString("base64"));
  });
}

scenario("metadata: a picture inside another file loses it too", async ({ tool, file, api }) => {
  const bare = jpeg(quadrants(64, 48));
  const result = await tool().read({ file_path: file("a.ipynb", notebook([code("a", plot(taggedJpeg(bare)))])) });
  assert.equal(api.toBlocks(result).find(({ type }) => type === "image").base64, bare.toString("base64"));
});
