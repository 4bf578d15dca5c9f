import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Serves one page on loopback, at every path. The page can be swapped, as a new build of an app would be. */
export async function startSite(html = '') {
  const server = createServer((_, response) => {
    const page = site.html.startsWith('<!doctype') ? site.html : FRAME + site.html;
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' }).end(page);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site = {
    html,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return site;
}

const FRAME = `<!doctype html><meta name="viewport" content="width=device-width,initial-scale=1"><link rel="icon" href="data:,">
<style>body { margin: 12px; font: 16px sans-serif } button, input, select { font: inherit; padding: 10px }
li { display: flex; justify-content: space-between; align-items: center; min-height: 56px } ul { padding: 0 }</style>`;
