import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { serveGifts } from './gifts.js';

const HOST = '127.0.0.1';
const IONIC_PREFIX = '/ionic';
const port = Number(process.env['SHOP_PORT'] || 4173);

const app = sirv(fileURLToPath(new URL('public', import.meta.url)), { dev: true });
// Ionic loads its components and icons on demand, so its whole package is served.
const ionic = sirv(fileURLToPath(new URL('..', import.meta.resolve('@ionic/core'))), {
  dev: true,
  etag: true,
});

createServer((request, response) => {
  if (request.url?.startsWith(`${IONIC_PREFIX}/`)) {
    request.url = request.url.slice(IONIC_PREFIX.length);
    ionic(request, response);
  } else if (request.method === 'POST' && request.url?.startsWith('/api/gifts')) {
    serveGifts(request, response);
  } else {
    app(request, response);
  }
}).listen(port, HOST, () => console.log(`Corner Shop is open at http://${HOST}:${port}`));
