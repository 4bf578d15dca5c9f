// A program. It reads a request that ends a session, and sends it once its input closes, which is when its parent dies.
import { json } from 'node:stream/consumers';

const TIMEOUT = 30_000;

const { url, headers } = (await json(process.stdin)) as { url: string; headers: Record<string, string> };
await fetch(url, { method: 'DELETE', headers, signal: AbortSignal.timeout(TIMEOUT) });
