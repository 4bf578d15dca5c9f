// Runs what `flows export` prints for the example's committed flows, against the shop.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { sparePort } from '../../dist/bridge/appium/port.js';
import { exportFlow } from '../../dist/flows/export/module.js';
import { readFlow } from '../../dist/flows/store/files.js';
import { flows } from '../runner/cli.js';
import { ROOT } from '../runner/project.js';
import { test as web } from '../agent/harness.js';
import { APP, expect, failureOf, test as phones } from './goals.js';

const ADA = { email: 'ada@example.com', password: 'hunter2' };
const exported = new Map();

const fixtures = {
  shop: [
    async ({}, use) => {
      const port = await sparePort();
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
      const name = `${platform}-${slug}.mjs`;
      if (!exported.has(name)) {
        writeFileSync(testInfo.outputPath(name), await codeOf(platform, slug));
        exported.set(name, Object.values(await import(pathToFileURL(testInfo.outputPath(name)).href))[0]);
      }
      return exported.get(name)(device.driver, vars);
    }),
};

/** The command takes a second to start, so it prints one flow a platform, and what it calls prints the others. */
async function codeOf(platform, slug) {
  const dir = path.join(ROOT, 'e2e/flows', platform);
  const file = readdirSync(dir).find((name) => name.startsWith(slug) && isPlain(path.join(dir, name)));
  if (slug === 'add-the-product') return (await flows({ dir }, 'export', file)).stdout;
  const { key, routes } = await readFlow(path.join(dir, file));
  return exportFlow({ key: { ...key, platform }, routes }).code;
}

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

    test('signs in, scrolls to a row and adds its product, and confirms a removal', async ({ start, run, device }) => {
      await start('');
      await run('sign-in-as', ADA);
      await run('add-the-product', { product: 'rolling pin' });
      await run('open-the-cart');
      await run('raise-the-quantity', { product: 'Rolling Pin' });
      await run('remove-the-product', { product: 'Rolling Pin' });

      await device.find({ heading: 'Your cart is empty' });
    });

    test('fails when the app says that it added the product and did not, and reads an output', async ({
      start,
      run,
    }) => {
      await start('?switch=toast-but-nothing-added');
      await run('sign-in-as', ADA);

      const error = await failureOf(run('add-the-product', { product: 'Blue Mug' }));

      expect(error.message).toContain('Did not change');
      expect(await run('open-the-page', { product: 'Blue Mug' })).toMatchObject({ price: 12 });
    });
  });
