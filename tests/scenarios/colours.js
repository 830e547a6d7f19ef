import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { runs, seed } from "../support/fuzz.js";
import {
  assertColour,
  inkJpeg,
  jpeg,
  jpegSegment,
  look,
  paint,
  png,
  riff,
  spliced,
  webpWith,
} from "../support/images.js";
import { chunk } from "../support/png.js";
import * as profiles from "../support/profiles.js";
import { scenario, seeded } from "../support/suite.js";

/** sRGB's pure red, as Display P3 writes it. */
const P3_RED = [234, 51, 35];

const flat = (colour) => paint(40, 40, () => colour);
const pngWith = (colour, ...chunks) => spliced(png(flat(colour)), 33, ...chunks);
const iccp = (profile) => chunk("iCCP", Buffer.concat([Buffer.from("a\0\0"), deflateSync(profile)]));

/** In two pieces, the second first. */
function withProfile(file, profile) {
  const piece = (number, data) =>
    jpegSegment(0xe2, Buffer.concat([Buffer.from("ICC_PROFILE\0"), Buffer.from([number, 2]), data]));
  return spliced(file, 2, piece(2, profile.subarray(100)), piece(1, profile.subarray(0, 100)));
}

const CASES = {
  "a Display P3 PNG": [() => pngWith(P3_RED, iccp(profiles.displayP3())), [255, 0, 0]],
  "a Display P3 JPEG": [() => withProfile(jpeg(flat(P3_RED), 100), profiles.displayP3()), [255, 0, 0]],
  "a Display P3 WebP": [() => webpWith(40, 40, P3_RED, riff("ICCP", profiles.displayP3())), [255, 0, 0]],
  "a PNG that names Display P3": [() => pngWith(P3_RED, chunk("cICP", Buffer.from([12, 13, 0, 1]))), [255, 0, 0]],
  // Level 108 of PQ is 42 nits, where paper white is 203.
  "a high dynamic range PNG": [() => pngWith([108, 108, 108], chunk("cICP", Buffer.from([9, 16, 0, 1]))), [
    126,
    126,
    126,
  ]],
  "a PNG in linear sRGB": [() => pngWith([128, 55, 0], iccp(profiles.linearSrgb())), [188, 128, 0]],
  "a PNG in linear grey": [() => pngWith([55, 55, 55], iccp(profiles.linearGrey())), [128, 128, 128]],
  "a CMYK JPEG": [() => withProfile(inkJpeg(40, [255, 0, 0, 0]), profiles.redInk()), [255, 0, 0]],
};

for (const [name, [make, expected]] of Object.entries(CASES)) {
  scenario(`colours: ${name} comes out in sRGB, whole or shrunk`, async ({ tool, file }) => {
    for (const maxImageEdge of [40, 33]) {
      const result = await tool({ limits: { maxImageEdge } }).read({ file_path: file("a", make()) });
      assertColour(look(result).at(0.5, 0.5), expected, 8);
      assert.doesNotMatch(result.notice ?? "", /approximate/);
    }
  });
}

scenario("colours: an sRGB profile costs no conversion", async ({ tool, file }) => {
  const bare = jpeg(flat(P3_RED));
  const { base64 } = await tool().read({ file_path: file("a.jpg", withProfile(bare, profiles.srgb())) });
  assert.equal(base64, bare.toString("base64"));
});

scenario(
  "colours: with no usable profile they are shown as they are, and called approximate",
  async ({ tool, file }) => {
    for (
      const [bytes, expected] of [
        [inkJpeg(40, [255, 0, 0, 0]), [0, 255, 255]],
        [pngWith(P3_RED, iccp(profiles.displayP3().subarray(0, 150))), P3_RED],
        [pngWith(P3_RED, iccp(profiles.linearGrey())), P3_RED],
        [pngWith(P3_RED, chunk("iCCP", Buffer.from("a\0\0not zlib"))), P3_RED],
      ]
    ) {
      const result = await tool().read({ file_path: file("a", bytes) });
      assertColour(look(result).at(0.5, 0.5), expected, 2);
      assert.match(result.notice, /colours are approximate/);
    }
  },
);

scenario("fuzz: a damaged colour profile does not stop a picture", async ({ tool, file }) => {
  const random = seeded(seed);
  for (let run = 0; run < runs(40); run++) {
    const [profile, picture] = run % 2
      ? [profiles.displayP3(), jpeg(flat(P3_RED))]
      : [profiles.redInk(), inkJpeg(40, [9, 9, 9, 9])];
    for (let flips = 1 + random(3); flips; flips--) profile[random(Math.min(profile.length, 340))] ^= 1 << random(8);
    assert.equal(look(await tool().read({ file_path: file("a.jpg", withProfile(picture, profile)) })).width, 40);
  }
});
