import { createRequire } from 'node:module';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { filesUnder } from '../../dist/core/walk.js';
import { helpersOf } from '../../dist/flows/export/helpers.js';
import { exportFlow } from '../../dist/flows/export/module.js';
import { readFlow } from '../../dist/flows/store/files.js';
import { literal } from '../../dist/screen/pattern.js';
import { flows } from '../runner/cli.js';
import { ROOT } from '../runner/project.js';

const FLOWS = path.join(ROOT, 'e2e/flows');
const NASTY = ["'", '"', '`', '\\', '${', '$', '{', '}', '*/', '\n', '\u2028', '\u001b', ']', 'a', ' '];

const load = (code) => import(`data:text/javascript,${encodeURIComponent(code)}`);
const flowOf = (route, { goal = 'Go', platform = 'web', kind = 'run' } = {}) => ({
  key: { platform, kind, goal },
  routes: [{ from: [], steps: [], proof: [], ...route }],
});

test("makes a module of each of the example's flows, which has every helper that it calls", async () => {
  for (const file of filesUnder(FLOWS, /\.yaml$/)) {
    const { key, routes } = await readFlow(file);
    const platform = path.basename(path.dirname(file));
    const { code } = exportFlow({ key: { ...key, platform }, routes });

    expect(Object.keys(await load(code)), file).toHaveLength(routes.length);
    expect(code, file).not.toMatch(/^import .* from '(?!node:)/m);
    const bare = code.replace(/^\s*(\/\/|\/?\*).*$/gm, '');
    const missing = helpersOf(platform).filter(
      ({ name }) =>
        new RegExp(`(?<![\\w.])${name}[(\`]`).test(bare) && !new RegExp(`(function|const) ${name}\\b`).test(code),
    );
    expect(missing, file).toEqual([]);
  }
});

test('keeps any text of a flow as text', async () => {
  const texts = fc.array(fc.constantFrom(...NASTY), { minLength: 1 }).map((parts) => parts.join(''));
  const property = fc.asyncProperty(texts, async (text) => {
    const address = `/${literal(`${text}.`)}{{class}}${literal(`.${text}`)}`;
    const step = { action: { do: 'open', address }, effect: [], why: text };
    const { code } = exportFlow(flowOf({ from: [{ role: 'text', name: text }], steps: [step] }, { goal: text }));
    const opened = [];

    await Object.values(await load(code))[0]({ url: (url) => opened.push(url) }, { class: 'X' });

    expect(opened).toEqual([`/${text}.X.${text}`]);
  });
  await fc.assert(property, { numRuns: 60 });
});

test('finds a name with any quotes by its XPath, and only that one', async () => {
  const beside = createRequire(path.join(ROOT, 'tests/phone/index.js'));
  const name = `Ada's "Mug"] | //*["`;
  const xml = `<hierarchy><node text="${name.replaceAll('"', '&quot;')}"/><node text="Other"/></hierarchy>`;
  const page = new (beside('@xmldom/xmldom').DOMParser)().parseFromString(xml, 'text/xml');
  const { code } = exportFlow(flowOf({ proof: [{ role: 'text', name: '{{name}}' }] }, { platform: 'android' }));
  const found = [];
  const $$ = (selector) => {
    found.push(...beside('xpath').select(selector, page));
    return { getElements: async () => found };
  };

  await (await load(code)).go({ $$ }, { name });

  expect(found.map((node) => node.getAttribute('text'))).toEqual([name]);
});

test('throws in the place of a judgement, and says so', async () => {
  const flow = flowOf({ claim: true, judged: { screen: 'abc' } }, { kind: 'see', goal: 'a polite tone' });
  const { code, gaps } = exportFlow(flow);

  expect(gaps).toEqual(['whether "a polite tone" holds: a model judged that']);
  await expect((await load(code)).seeAPoliteTone({})).rejects.toThrow('Not exported, so write it by hand');
});

test('throws in the place of an absence with a wildcard, which as plain words would always pass', () => {
  expect(exportFlow(flowOf({ proof: [{ absent: 'Error {{#}}' }] })).gaps).toEqual([
    'no "Error {{#}}": it has a wildcard',
  ]);
});

test('refuses a missing var, and a value that the route was not recorded for', async () => {
  const { go } = await load(exportFlow(flowOf({ vars: { quantity: '3' } })).code);

  await expect(go({}, {})).rejects.toThrow('quantity must be a string');
  await expect(go({}, { quantity: '4' })).rejects.toThrow('recorded for one value of quantity');
});

test('finds a flow by its goal, lists on stderr what it left out, and names the way out of a slip', async () => {
  test.slow(true, 'It starts the command three times, and each of those starts Playwright');
  const run = (...args) => flows({ dir: ROOT }, 'export', ...args);
  const [one, several, none] = await Promise.all([
    run('The cart', '--platform', 'ios'),
    run('Sign out'),
    run('gone.yaml'),
  ]);

  expect(one).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('export async function readTheCart') });
  expect(one.stderr).toContain('the output › items: it is a list');
  expect(several).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringContaining('Pass --platform') });
  expect(none).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('There is no file gone.yaml') });
});
