// Pages with date pickers, for the web and for the simulated phones.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { done, on, yes } from './script.js';

const folder = (path: string) => sirv(fileURLToPath(new URL(`../../${path}`, import.meta.url)), { dev: true });

/** A worker's fixture: the address of the example shop's files, with Ionic's under /ionic/. */
export const assets = [
  async ({}, use) => {
    const [shop, ionic] = [folder('e2e/app/public'), folder('node_modules/@ionic/core')];
    const server = createServer((request, response) => {
      response.setHeader('access-control-allow-origin', '*');
      if (!request.url?.startsWith('/ionic/')) return shop(request, response);
      ionic(Object.assign(request, { url: request.url.slice('/ionic'.length) }), response);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
    server.closeAllConnections();
    server.close();
  },
  { scope: 'worker' },
];

/** A page with Ionic and the shop's styles, whose clock starts at `now`. */
export const ionicPage = (url: string, body: string, now = '2026-12-25T12:00') => `<!doctype html><html mode="ios">
  <meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
  <script>{
    const shift = new Date('${now}') - Date.now();
    Date = class extends Date { constructor(...given) { super(...(given.length ? given : [Date.now() + shift])) } };
  }</script>
  ${['ionic/css/ionic.bundle', 'theme', 'app'].map((name) => `<link rel="stylesheet" href="${url}/${name}.css">`).join('')}
  <script type="module" src="${url}/ionic/dist/ionic/ionic.esm.js"></script><ion-app>${body}</ion-app>`;

/** The example's own page, on a given day. */
export const deliveryPage = (url: string, now: string) =>
  ionicPage(
    url,
    `<ion-nav></ion-nav><script type="module">
      import { deliveryPage } from '${url}/pages/delivery.js';
      document.querySelector('ion-nav').root = deliveryPage();
    </script>`,
    now,
  );

export const setDate = (value: string, ref: number | null = null) => on('setDate', ref, { value });

export const BOOK = 'Book a delivery for {{day}}';

export const booking = {
  decision: (screen) => done(setDate('{{day}}'), on('tap', screen.ref('button "Book delivery"'))),
  verdict: (screen) => yes(screen.cite('text "Your delivery', { text: 'Your delivery is booked for {{day}}' })),
};
