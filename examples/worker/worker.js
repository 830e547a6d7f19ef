// Reads the objects of an R2 bucket. POST a call's arguments to /?conversation=ID.
// Each conversation has a Durable Object, whose storage keeps its cursors.
// There is no authentication here: add yours before you deploy it.
import { DurableObject } from "cloudflare:workers";
import { createReadTool, r2Files } from "@theus/read/edge";
import { durableObjectStore } from "@theus/read/stores/durable-object";

export class Conversation extends DurableObject {
  #tool = createReadTool({ fileSystem: r2Files(this.env.FILES), store: durableObjectStore(this.ctx.storage) });

  call(input, conversation) {
    return this.#tool.call(input, { conversation });
  }
}

export default {
  async fetch(request, env) {
    const conversation = new URL(request.url).searchParams.get("conversation");
    if (!conversation) return new Response("POST a call's arguments to /?conversation=ID\n", { status: 400 });
    const input = await request.json().catch(() => null);
    return Response.json(await env.CONVERSATIONS.getByName(conversation).call(input, conversation));
  },
};
