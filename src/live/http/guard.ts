import { createHash, timingSafeEqual } from 'node:crypto';
import type { HonoRequest } from 'hono';
import { HttpError } from './errors.js';

export interface Access {
  port: number;
  token: string;
}

const LOOPBACK_NAMES = ['127.0.0.1', 'localhost'];

export const SAFE_HEADERS = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

/** For a person who opens the bare address, or one from an earlier start. */
export const LOCKED_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Live mode needs its token</title>
<main>
<h1>Live mode needs its token</h1>
<p>Open the whole address, which ends in <code>?token=…</code>. It is printed in the terminal that runs
<code>playwright-mobile-agent live</code>, or the paused test.</p>
<p>The token changes at every start, so an earlier address no longer works.</p>
</main>
</html>`;

/** Refuses a request from another site, or from someone who was not given the token. */
export function admit(request: HonoRequest, { port, token }: Access): void {
  // A site whose name has been pointed at 127.0.0.1 is its own origin, and only Host gives it away.
  const hosts = LOOPBACK_NAMES.map((name) => new URL(`http://${name}:${port}`).host);
  const host = request.header('Host')?.toLowerCase() ?? '';
  if (!hosts.includes(host)) throw new HttpError(403, `Host must be ${hosts.join(' or ')}.`, 'Host');

  const origin = request.header('Origin');
  if (origin !== undefined && origin !== `http://${host}`)
    throw new HttpError(403, `Origin must be http://${host}, or left out. No other site may use live mode.`, 'Origin');

  const given = tokenOf(request);
  if (given === undefined || !timingSafeEqual(digest(given), digest(token))) {
    const fault = given === undefined ? 'The token is missing.' : 'The token is wrong. It changes at every start.';
    const advice = 'Send the one in the address that live mode printed, as "Authorization: Bearer TOKEN".';
    throw new HttpError(401, `${fault} ${advice}`, 'Authorization');
  }
}

/** A link, an <img> and an EventSource can set no header. Nothing that acts takes the token from an address. */
function tokenOf(request: HonoRequest): string | undefined {
  const [, bearer] = /^Bearer +(\S+)$/i.exec(request.header('Authorization') ?? '') ?? [];
  return bearer ?? (['GET', 'HEAD'].includes(request.method) ? request.query('token') : undefined);
}

/** Of one length whatever the text, as a comparison in constant time needs. */
function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
