import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { test as base } from '@playwright/test';
import { serve, type LiveServer } from '../../dist/live/http/serve.js';
import { LiveDouble } from '../doubles/live.js';

interface Sent {
  /** Text and bytes go as they are, and anything else as JSON. */
  body?: unknown;
  /** An undefined one is left out. */
  headers?: Record<string, string | undefined>;
  isChunked?: boolean;
}

/** Node's plain client, since fetch lets nobody choose Host. An address is a method and a path. */
function clientOf({ origin, token }: LiveServer) {
  async function open(address: string, { body, headers, isChunked }: Sent = {}): Promise<IncomingMessage> {
    const [method, path] = address.split(' ');
    const type = body === undefined ? undefined : 'application/json';
    const all = Object.entries({ Authorization: `Bearer ${token}`, 'Content-Type': type, ...headers });
    const outgoing = request(origin, { method, path, headers: Object.fromEntries(all.filter(([, value]) => value)) });
    const bytes = typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body);
    if (isChunked) outgoing.write(bytes);
    outgoing.end(isChunked ? undefined : bytes);
    const [response] = await once(outgoing, 'response');
    // A refused upload may be cut off after its answer.
    outgoing.on('error', () => {});
    return response;
  }
  async function send(address: string, sent?: Sent) {
    const response = await open(address, sent);
    const { statusCode: status, headers } = response;
    const body = await text(response);
    const json = body && headers['content-type']?.startsWith('application/json') ? JSON.parse(body) : undefined;
    return { status, headers, body, json, ...json?.error };
  }
  return { open, send };
}

export function eventsIn(stream: string) {
  return [...stream.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data!));
}

/** The real server on a double of the engine. */
export const test = base.extend<{ live: LiveDouble; server: LiveServer; api: ReturnType<typeof clientOf> }>({
  live: ({}, use) => use(new LiveDouble()),
  server: async ({ live }, use) => {
    const server = await serve(live);
    await use(server);
    await server.close();
  },
  api: ({ server }, use) => use(clientOf(server)),
});
