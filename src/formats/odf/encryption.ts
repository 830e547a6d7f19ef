import { documentPassword } from "../../format/failures.ts";
import type { Package } from "../ooxml/package.ts";
import { descendants } from "../ooxml/tree.ts";

export async function refuseEncrypted(parts: Package): Promise<void> {
  const manifest = await parts.tree("META-INF/manifest.xml");
  if (descendants(manifest, "manifest:encryption-data").length > 0) throw documentPassword();
}
