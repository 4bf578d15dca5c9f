import { randomInt } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { serveGifts } from './gifts.js';

const IONIC_PREFIX = '/ionic';

const app = sirv(fileURLToPath(new URL('public', import.meta.url)), { dev: true });
// Ionic loads its components and icons on demand, so its whole package is served.
const ionic = sirv(fileURLToPath(new URL('..', import.meta.resolve('@ionic/core'))), {
  dev: true,
  etag: true,
});

/** The one-time codes that have been given out, and not yet used. */
const codes = new Set();

/** `POST /codes` gives out a code, as an authenticator would, and `DELETE /codes/123456` uses it up. */
function serveCodes(/** @type {import('node:http').IncomingMessage} */ { method, url = '' }) {
  if (method !== 'POST') return String(method === 'DELETE' && codes.delete(url.split('/')[2]));
  const code = String(randomInt(100_000, 1_000_000));
  codes.add(code);
  return code;
}

/** @type {import('node:http').RequestListener} */
export function serveShop(request, response) {
  if (request.url?.startsWith('/codes')) {
    response.end(serveCodes(request));
  } else if (request.url?.startsWith(`${IONIC_PREFIX}/`)) {
    request.url = request.url.slice(IONIC_PREFIX.length);
    ionic(request, response);
  } else if (request.method === 'POST' && request.url?.startsWith('/api/gifts')) {
    serveGifts(request, response);
  } else {
    app(request, response);
  }
}
