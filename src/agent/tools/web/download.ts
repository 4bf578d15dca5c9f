import { messageOf } from '../../../core/errors.js';
import { count } from '../../../core/text.js';
import { Refusal } from '../../../drive/refusal.js';
import { whyNotListed, type Host } from './hosts.js';

const MOST_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const ACCEPT = 'text/html, application/json, text/*;q=0.9';

export interface Policy {
  hosts: Host[];
  /** Counted once it is unpacked. */
  maxBytes: number;
  /** Sent to the origin of the first address only. */
  headers: Record<string, string>;
  signal: AbortSignal;
}

export interface Download {
  url: URL;
  contentType: string;
  body: Buffer;
}

async function send(url: URL, headers: Policy['headers'], signal: AbortSignal): Promise<Response> {
  try {
    return await fetch(url, { headers: { accept: ACCEPT, ...headers }, redirect: 'manual', signal });
  } catch (error) {
    signal.throwIfAborted();
    // fetch says only that it failed, and leaves the reason to its cause.
    const reason = error instanceof Error && error.cause ? error.cause : error;
    throw new Error(`${url.host} could not be reached: ${messageOf(reason)}`, { cause: error });
  }
}

async function bodyOf({ body }: Response, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > maxBytes)
      throw new Refusal(`The page has more than the ${count(maxBytes, 'byte')} that maxBytes allows`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Follows redirects by hand, so that each address is checked before anything is sent to it. */
export async function download(first: string, { hosts, maxBytes, headers, signal }: Policy): Promise<Download> {
  for (let address = first, redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const why = whyNotListed(address, hosts);
    if (why) throw new Refusal(`${redirects ? 'A redirect was not followed' : 'The page was not read'}: ${why}`);
    const url = new URL(address);
    const response = await send(url, url.origin === new URL(first).origin ? headers : {}, signal);
    if (response.ok)
      return { url, contentType: response.headers.get('content-type') ?? '', body: await bodyOf(response, maxBytes) };
    await response.body?.cancel();
    const location = REDIRECTS.includes(response.status) && response.headers.get('location');
    if (!location) throw new Refusal(`${url.host} answered with the status ${response.status}`);
    address = URL.parse(location, url.href)?.href ?? '';
  }
  throw new Refusal(`The page redirects more than ${MOST_REDIRECTS} times`);
}
