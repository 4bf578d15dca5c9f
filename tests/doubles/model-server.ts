import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import { json as readJson } from 'node:stream/consumers';
import sharp from 'sharp';
import { strictFault } from './strict-fault.js';

interface ContentPart {
  text?: string;
  image_url?: { url: string };
}

export interface ChatBody {
  model: string;
  messages: { role: string; content: string | ContentPart[] }[];
  response_format?: { type: string; json_schema?: { name: string; strict?: boolean; schema: Record<string, unknown> } };
  max_completion_tokens?: number;
  max_tokens?: number;
  reasoning_effort?: string;
}

export interface ReceivedRequest {
  /** The name of the answer's schema. */
  kind: string;
  system: string;
  text: string;
  pictures: { bytes: Buffer; width: number; height: number }[];
  body: ChatBody;
  /** The path and the query. */
  url: string;
  headers: IncomingHttpHeaders;
  /** Counts from 1. */
  number: number;
  inputTokens: number;
  /** The client hung up before it had an answer. */
  aborted: boolean;
}

export type ScriptedReply =
  /** `usage` takes the place of an honest count, and null leaves it out. */
  | (({ json: unknown } | { content: string | null }) & { usage?: object | null; finish?: string })
  /** The connection is cut before the headers or in the body, is never answered, or gets a body without end. */
  | { fault: 'reset' | 'reset in the body' | 'hang' | 'flood' }
  /** A raw response. A body that is not a string is sent as JSON. */
  | { status: number; body?: unknown; headers?: Record<string, string> };

export type Respond = (request: ReceivedRequest) => ScriptedReply | Promise<ScriptedReply>;

export interface ModelServer {
  /** The base URL, ending in `/v1`. */
  url: string;
  requests: ReceivedRequest[];
  close(): Promise<void>;
}

/** OpenAI's, and that of a deployment at Azure. */
const ROUTE = /^\/(v1|openai\/deployments\/[^/]+)\/chat\/completions(\?|$)/;

/** A status that the client neither retries nor adapts to, so that a mistake in a script or a schema shows at once. */
const MISTAKE = 409;

const FAULTS = {
  reset: (response: ServerResponse) => void response.socket?.resetAndDestroy(),
  'reset in the body': (response: ServerResponse) => void response.write('{"choices":[', () => response.destroy()),
  hang: () => {},
  flood(response: ServerResponse) {
    const more = () => response.destroyed || response.write(' '.repeat(65_536), more);
    more();
  },
};

/** A scripted Chat Completions endpoint on loopback. */
export async function startModelServer(respond: Respond): Promise<ModelServer> {
  const requests: ReceivedRequest[] = [];
  const server = createServer(async (incoming, response) => {
    try {
      const { url = '', headers } = incoming;
      if (!ROUTE.test(url)) return refuse(response, 404, `No route ${url}`);
      const body = (await readJson(incoming)) as ChatBody;
      const format = body.response_format?.json_schema;
      const fault = format?.strict ? strictFault(format.schema) : undefined;
      if (fault) return refuse(response, MISTAKE, `Invalid schema for response_format '${format?.name}': ${fault}`);
      const request = { ...(await unpack(body)), url, headers, number: requests.length + 1 };
      requests.push(request);
      request.aborted = response.destroyed;
      response.on('close', () => (request.aborted = !response.writableEnded));
      const reply = await respond(request);
      if ('fault' in reply) return FAULTS[reply.fault](response);
      send(response, 'status' in reply ? reply : { status: 200, body: completion(request, reply) });
    } catch (error) {
      refuse(response, MISTAKE, `The scripted model threw: ${String(error)}`);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as { port: number };
  return {
    url: `http://127.0.0.1:${port}/v1`,
    requests,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

async function unpack(body: ChatBody): Promise<Omit<ReceivedRequest, 'url' | 'headers' | 'number'>> {
  const parts = body.messages.flatMap(({ role, content }) => {
    const list: ContentPart[] = typeof content === 'string' ? [{ text: content }] : content;
    return list.map((part) => ({ ...part, isSystem: role === 'system' }));
  });
  const textOf = (isSystem: boolean) =>
    parts.flatMap((part) => (part.isSystem === isSystem ? (part.text ?? []) : [])).join('\n');
  const [system, text] = [textOf(true), textOf(false)];
  const pictures = await Promise.all(parts.flatMap((part) => part.image_url?.url ?? []).map(decodePicture));
  const characters = system.length + text.length + JSON.stringify(body.response_format ?? '').length;
  const patches = pictures.reduce((sum, { width, height }) => sum + Math.ceil(width / 32) * Math.ceil(height / 32), 0);
  const kind = body.response_format?.json_schema?.name ?? /your (\w+) as one JSON object/.exec(system)?.[1] ?? '';
  return { kind, system, text, pictures, body, inputTokens: Math.ceil(characters / 4) + patches, aborted: false };
}

async function decodePicture(dataUrl: string): Promise<ReceivedRequest['pictures'][number]> {
  const bytes = Buffer.from(dataUrl.slice(dataUrl.indexOf(',') + 1), 'base64');
  const { width, height } = await sharp(bytes).metadata();
  return { bytes, width, height };
}

function completion(
  request: ReceivedRequest,
  reply: Exclude<ScriptedReply, { status: number } | { fault: string }>,
): unknown {
  const content = 'json' in reply ? JSON.stringify(reply.json) : reply.content;
  const [input, output] = [request.inputTokens, Math.ceil((content ?? '').length / 4)];
  const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
  return {
    id: `scripted-${request.number}`,
    object: 'chat.completion',
    model: request.body.model,
    choices: [
      { index: 0, finish_reason: reply.finish ?? 'stop', message: { role: 'assistant', content, refusal: null } },
    ],
    usage: reply.usage === undefined ? usage : reply.usage,
  };
}

function refuse(response: ServerResponse, status: number, message: string): void {
  send(response, { status, body: { error: { message, type: 'invalid_request_error' } } });
}

function send(response: ServerResponse, reply: Extract<ScriptedReply, { status: number }>): void {
  const { status, body = {}, headers } = reply;
  if (response.destroyed) return;
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}
