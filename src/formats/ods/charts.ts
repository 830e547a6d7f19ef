// An embedded chart, as its kind, its title and the cells that it plots.
import { textInside } from "../odf/text.ts";
import { attribute, child, descendants, type XmlElement } from "../ooxml/tree.ts";

export function chartText(root: XmlElement | undefined): string {
  const [chart] = descendants(root, "chart:chart");
  if (!chart) return "an embedded object that cannot be shown";
  const title = textInside(child(chart, "chart:title"));
  const categories = attribute(descendants(chart, "chart:categories")[0], "table:cell-range-address");
  const series = descendants(chart, "chart:series").map((each) =>
    `series ${attribute(each, "chart:values-cell-range-address") ?? ""}`
  );
  const kind = attribute(chart, "chart:class")?.replace("chart:", "") ?? "";
  const axes = descendants(child(chart, "chart:plot-area"), "chart:title").map((each) =>
    `; axis "${textInside(each)}"`
  );
  return `${title && `"${title}"; `}${kind} ${series.join(", ")}${categories ? ` by ${categories}` : ""}${
    axes.join("")
  }`;
}
