// Stands before an Appium server, and starts no session until it is opened.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export const UNPLUGGED = 'The phone is unplugged';

export type Gate = Awaited<ReturnType<typeof startGate>>;

export async function startGate(appium: string) {
  const base = appium.replace(/\/$/, '');
  let session = '';
  const refusal = (error: string, message: string) => Response.json({ value: { error, message } }, { status: 500 });

  async function respond(method: string, path: string, body: string): Promise<Response> {
    if (path === '/session' && !gate.isOpen) return refusal('session not created', UNPLUGGED);
    session = /^\/session\/[^/]+/.exec(path)?.[0] ?? session;
    const headers = { 'content-type': 'application/json' };
    return fetch(base + path, { method, headers, body: body || undefined });
  }

  const server = createServer(async (request, response) => {
    const answer = await text(request)
      .then((body) => respond(request.method!, request.url!, body))
      .catch((error: unknown) => refusal('unknown error', String(error)));
    response.writeHead(answer.status, { 'content-type': 'application/json' }).end(await answer.text());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const gate = {
    isOpen: false,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    /** Of the page that the browser of the latest session shows. */
    address: async (): Promise<string> => (await (await fetch(`${base}${session}/url`)).json()).value,
    close: () => server.close().closeAllConnections(),
  };
  return gate;
}
