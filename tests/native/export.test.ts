// Runs what `flows export` prints for the example's committed flows, against the shop.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import getPort from 'get-port';
import { flows } from '../runner/cli.js';
import { ROOT } from '../runner/project.js';
import { test as web } from '../agent/harness.js';
import { APP, expect, failureOf, test as phones } from './goals.js';

const ADA = { email: 'ada@example.com', password: 'hunter2' };

const fixtures = {
  shop: [
    async ({}, use) => {
      const port = await getPort({ host: '127.0.0.1' });
      const server = spawn(process.execPath, [path.join(ROOT, 'e2e/app/serve.js')], { env: { SHOP_PORT: `${port}` } });
      await once(server.stdout, 'data');
      await use(`http://127.0.0.1:${port}/`);
      server.kill();
    },
    { scope: 'worker' },
  ],
  /** Runs the first function of the export of the flow whose file starts so. */
  run: ({ platform, device }, use, testInfo) =>
    use(async (slug, vars) => {
      const folder = path.join(ROOT, 'e2e/flows', platform);
      const flow = readdirSync(folder).find((name) => name.startsWith(slug) && isPlain(path.join(folder, name)));
      const { stdout } = await flows({ dir: folder }, 'export', flow);
      const file = testInfo.outputPath(`${slug}.mjs`);
      writeFileSync(file, stdout);
      const [exported] = Object.values(await import(pathToFileURL(file).href));
      return exported(device.driver, vars);
    }),
};

/** Not the flow of another locale or variant. */
function isPlain(file) {
  return !/^(locale|variant):/m.test(readFileSync(file, 'utf8'));
}

const onWeb = web.extend({
  ...fixtures,
  baseURL: ({ shop }, use) => use(shop),
  start: ({ device }, use) =>
    use(async (query) => {
      await device.reset('clear');
      await device.openLink(`/${query}`);
    }),
});
const onPhone = phones.extend({
  ...fixtures,
  start: ({ device, phone, shop }, use) =>
    use(async (query) => {
      await phone.install({ id: APP, url: shop + query });
      await device.reset('clear');
    }),
});

for (const [platform, test] of Object.entries({ web: onWeb, android: onPhone, ios: onPhone }))
  test.describe(platform, () => {
    test.use({ platform });

    test('signs in, scrolls to a row and adds its product, reads an output and confirms a removal', async ({
      start,
      run,
    }) => {
      await start('');
      await run('sign-in-as', ADA);
      await run('add-the-product', { product: 'rolling pin' });
      await run('open-the-cart');
      await run('raise-the-quantity', { product: 'Rolling Pin' });
      await run('remove-the-product', { product: 'Rolling Pin' });
      await start('');
      await run('sign-in-as', ADA);

      expect(await run('open-the-page', { product: 'Blue Mug' })).toMatchObject({ price: 12 });
    });

    test('fails when the app says that it added the product, and did not', async ({ start, run }) => {
      await start('?switch=toast-but-nothing-added');
      await run('sign-in-as', ADA);

      const error = await failureOf(run('add-the-product', { product: 'Blue Mug' }));

      expect(error.message).toContain('Did not change');
    });
  });
