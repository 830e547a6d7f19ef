// Most of the AI SDK's providers turn a picture in a tool result into base64 text, which no model can see.
import { attachmentsOf } from "./blocks.ts";

/** The part of the AI SDK's `prepareStep` argument that {@link moveMedia} uses. */
export interface AiSdkStep<Message> {
  /** The model of this step. */
  model: string | { provider: string; modelId: string };
  /** What it is about to be sent. */
  messages: Message[];
}

interface OutputPart {
  type: string;
  text?: string;
  mediaType?: string;
  filename?: string;
  data?: unknown;
}

interface ToolPart {
  toolCallId: string;
  output?: { type: string; value?: unknown };
}

/** The providers whose tool results are known to hold pictures and PDFs. */
const TAKES_MEDIA = /^anthropic\b|^(openai|azure)\.responses/;
/** Mistral's models refuse a user message straight after a tool message, whoever serves them. */
const NEEDS_REPLY = /mistral|ministral|magistral|devstral|codestral|pixtral/i;

const isMedia = ({ type }: OutputPart): boolean => ["file", "file-data", "image-data"].includes(type);

/** The result with only its text. Its media is added to `attached`. */
function detach(result: ToolPart, attached: OutputPart[]): ToolPart {
  const parts = result.output?.type === "content" ? result.output.value as OutputPart[] : [];
  const media = parts.filter(isMedia);
  if (!media.length || !parts.every((part) => part.type === "text" || isMedia(part))) return result;
  attached.push({ type: "text", text: attachmentsOf(result.toolCallId) });
  attached.push(...media.map(({ mediaType, filename, data }) => ({ type: "file", mediaType, filename, data })));
  return { ...result, output: { type: "text", value: parts.flatMap(({ text }) => text ?? []).join("\n") } };
}

/**
 * A `prepareStep` that moves pictures and PDFs out of tool results and into a user message after them, unless the
 * provider is known to take them where they are.
 */
export function moveMedia<Message extends { role: string; content: unknown }>(
  { model, messages }: AiSdkStep<Message>,
): { messages: Message[] } {
  const name = typeof model === "string" ? model : `${model.provider} ${model.modelId}`;
  if (TAKES_MEDIA.test(name)) return { messages };

  const moved: { role: string; content: unknown }[] = [];
  const attached: OutputPart[] = [];
  for (const [index, message] of messages.entries()) {
    const results = message.role === "tool" && message.content as ToolPart[];
    moved.push(results ? { ...message, content: results.map((result) => detach(result, attached)) } : message);
    // Nothing may come between the answers to one turn's calls.
    if (!attached.length || messages[index + 1]?.role === "tool") continue;
    if (NEEDS_REPLY.test(name)) moved.push({ role: "assistant", content: "I will look at the attachments." });
    moved.push({ role: "user", content: attached.splice(0) });
  }
  return { messages: moved as Message[] };
}
