// Reads the files below a folder, with cursors in Deno KV. POST a call's arguments to /?conversation=ID.
//   deno run -A --unstable-kv examples/deno_serve/main.js FOLDER [PORT] [KV_FILE]
import { createReadTool } from "@theus/read/deno";
import { denoKvStore } from "@theus/read/stores/deno-kv";

const [folder = ".", port = "8000", database] = Deno.args;
const tool = createReadTool({ permissions: { allow: [folder] }, store: denoKvStore(await Deno.openKv(database)) });

Deno.serve({ hostname: "127.0.0.1", port: Number(port) }, async (request) => {
  const conversation = new URL(request.url).searchParams.get("conversation");
  if (!conversation) return new Response("POST a call's arguments to /?conversation=ID\n", { status: 400 });
  const input = await request.json().catch(() => null);
  return Response.json(await tool.call(input, { conversation }));
});
