// For hosts that run Deno without workers, such as Supabase and Netlify: the core entry does all work inline.
// It reads the files below the URL in FILES_URL. POST a call's arguments to /?conversation=ID.
// There is no authentication here: add yours before you deploy it.
import { createReadTool, httpFiles } from "@theus/read";
import { wasm } from "@theus/read/deno";

const MIB = 1024 * 1024;
const tool = createReadTool({
  fileSystem: httpFiles(Deno.env.get("FILES_URL")),
  wasm,
  // The defaults are for a server. These suit 256 MB.
  limits: { maxDecodeBytes: 128 * MIB, maxHeldBytes: 32 * MIB, maxImageBytes: 32 * MIB, maxPdfBytes: 32 * MIB },
});

Deno.serve({ hostname: Deno.env.get("HOST"), port: Number(Deno.env.get("PORT") ?? 8000) }, async (request) => {
  const conversation = new URL(request.url).searchParams.get("conversation");
  if (!conversation) return new Response("POST a call's arguments to /?conversation=ID\n", { status: 400 });
  const input = await request.json().catch(() => null);
  return Response.json(await tool.call(input, { conversation }));
});
