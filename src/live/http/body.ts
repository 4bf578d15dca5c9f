import type { IncomingMessage } from 'node:http';
import { count } from '../../core/text.js';
import { HttpError } from './errors.js';

export const USUAL_LIMIT = 64 * 1024;
/** Up to here a body that is too large is heard out and dropped: a client cut off as it writes never reads the refusal. */
const MOST_HEARD = 64 * 1024 * 1024;

/** No body at all stands for an empty object. */
export async function readJson(incoming: IncomingMessage, limit: number): Promise<unknown> {
  const { 'content-type': type = '', 'content-length': length = '0', 'transfer-encoding': chunked } = incoming.headers;
  if (Number(length) === 0 && !chunked) return {};
  if (!/^application\/json\s*(;|$)/i.test(type))
    throw new HttpError(415, 'The body must be JSON, sent with "Content-Type: application/json".', 'Content-Type');
  if (Number(length) > MOST_HEARD) throw tooLarge(limit);
  return parseBody(await readBytes(incoming, limit));
}

/** Hono's own limit cannot read a chunked body unless its Node adapter has replaced the global Request. */
async function readBytes(incoming: IncomingMessage, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  // The socket has to outlive a refusal, which is yet to be sent on it.
  for await (const chunk of incoming.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MOST_HEARD) break;
    if (size <= limit) chunks.push(chunk);
  }
  if (size > limit) throw tooLarge(limit);
  return Buffer.concat(chunks);
}

function parseBody(bytes: Buffer): unknown {
  if (bytes.length === 0) return {};
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    // The parser's own message quotes the body, which may hold a secret.
    const [where = ''] = / at position \d+/.exec(String(error)) ?? [];
    throw new HttpError(400, `The body is not valid JSON in UTF-8${where}.`, 'body');
  }
}

function tooLarge(limit: number): HttpError {
  return new HttpError(413, `The body may have ${count(limit, 'byte')} at most. Send less.`, 'body');
}
