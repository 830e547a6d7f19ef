// Frames and shapes: pictures, text boxes, charts, formulas and embedded files.
import { type Block, labelled, phrase } from "../markdown/blocks.ts";
import { pictureBlocks } from "../ooxml/picture.ts";
import { attribute, child, childrenOf, type XmlElement } from "../ooxml/tree.ts";
import type { Flow } from "./flow.ts";
import { pathOf } from "./objects.ts";

export function shapeBlocks(shape: XmlElement, flow: Flow): Block[] {
  if (shape.name === "draw:g" || shape.name === "draw:a") return flow.blocks(shape.children);
  if (shape.name === "draw:control") return ["[form control, whose value is not shown]"];
  const object = child(shape, "draw:object");
  if (object) return flow.objects.get(object) ?? ["[embedded object]"];
  const file = child(shape, "draw:object-ole");
  if (file) return [`[embedded file: part "${phrase(pathOf(file), 500)}"]`];
  if (child(shape, "draw:plugin")) return ["[video or audio, which cannot be played]"];

  // The pictures of a frame are stand-ins for each other, or for its table. The last is the most widely readable.
  const image = child(shape, "table:table") ? undefined : childrenOf(shape, "draw:image").at(-1);
  if (image) {
    const address = attribute(image, "xlink:href") ?? "";
    const external = /^(\w+:|\.\.\/|\/)/.test(address);
    const alt = child(shape, "svg:desc")?.text || child(shape, "svg:title")?.text;
    return [
      ...pictureBlocks(flow.gallery, { target: external ? address : pathOf(image), external }, alt),
      ...flow.blocks(image.children),
    ];
  }
  const content = child(shape, "draw:text-box")?.children ??
    shape.children.filter(({ name }) => !name.startsWith("draw:"));
  const blocks = flow.blocks(content);
  // Only a shape in a text is anchored. On a slide, all text is in boxes.
  return attribute(shape, "text:anchor-type") ? labelled("[text box]", blocks) : blocks;
}
