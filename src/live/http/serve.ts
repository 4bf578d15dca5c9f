import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { ConfigError, messageOf } from '../../core/errors.js';
import type { Live } from '../live.js';
import { createApp } from './app.js';
import { SAFE_HEADERS } from './guard.js';
import { HttpError } from './errors.js';

export interface LiveServer {
  /** The page, with its token. */
  url: string;
  origin: string;
  token: string;
  /** Ends the streams and waits that are open. */
  close(): Promise<void>;
}

const LOOPBACK = '127.0.0.1';
/** How long an answer that is on its way, such as the one to "resume", may hold up the end. */
const GRACE = 1000;

/** Without a port it takes a free one. */
export async function serve(live: Live, options: { port?: number } = {}): Promise<LiveServer> {
  const server = createServer();
  const { address, port } = await listen(server, options.port ?? 0);
  const token = randomBytes(24).toString('hex');
  const app = createApp(live, { port, token });
  const exchanges = new Map<ServerResponse, AbortController>();

  server.on('request', (incoming: IncomingMessage, outgoing: ServerResponse) => {
    const exchange = new AbortController();
    exchanges.set(outgoing, exchange);
    outgoing.once('close', () => {
      exchanges.delete(outgoing);
      exchange.abort();
    });
    const answer = getRequestListener((request) => app.fetch(request, { incoming, signal: exchange.signal }), {
      // The process is the user's test worker, whose Request and Response are not ours to replace.
      overrideGlobalObjects: false,
      errorHandler: refuseUnreadable,
    });
    answer(incoming, outgoing).catch(() => outgoing.destroy());
  });

  const origin = `http://${address}:${port}`;
  let closing: Promise<void> | undefined;
  return { url: `${origin}/?token=${token}`, origin, token, close: () => (closing ??= shut(server, exchanges)) };
}

async function listen(server: Server, port: number): Promise<AddressInfo> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return server.address() as AddressInfo;
  } catch (error) {
    const why = (error as NodeJS.ErrnoException).code === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw new ConfigError(`Live mode cannot listen on port ${port}: ${why}. Choose another, or none for a free one.`);
  }
}

/** For a request from which the adapter cannot even make an address. */
function refuseUnreadable(error: unknown): Response {
  const failure = new HttpError(400, `The request cannot be read: ${messageOf(error)}.`);
  return Response.json(failure, { status: failure.status, headers: SAFE_HEADERS });
}

async function shut(server: Server, exchanges: Map<ServerResponse, AbortController>): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  const answered = [...exchanges.keys()].map((outgoing) => once(outgoing, 'close'));
  for (const exchange of exchanges.values()) exchange.abort();
  await Promise.race([Promise.allSettled(answered), setTimeout(GRACE, undefined, { ref: false })]);
  server.closeAllConnections();
  await closed;
}
