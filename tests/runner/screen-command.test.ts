import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { startSite } from '../doubles/site.js';
import { startPhones } from '../phone/index.js';
import { android, button, label, view } from '../unit/native-sources.js';
import { expect, ROOT, test } from './project.js';

const XML = android(
  label('Hi\u001b[31m\u009b', [0, 400, 500, 100]),
  view('CheckBox', [0, 600, 500, 100], { text: 'Gift', id: 'gift', checkable: true, enabled: false }),
  button('Pay', [0, 800, 500, 100]),
);

let dir: string;
test.beforeEach(() => {
  mkdirSync(path.join(ROOT, '.scratch'), { recursive: true });
  dir = mkdtempSync(path.join(ROOT, '.scratch', 'screen-'));
});
test.afterEach(() => rmSync(dir, { recursive: true, force: true }));

const write = (name, content) => writeFileSync(path.join(dir, name), content);
/** The server's address is given as a `secret()`, as one with a key in it would be. */
function configure(projects: object[]) {
  const config = JSON.stringify({ projects }).replace(/"appium":(".*?")/g, '"appium":secret($1)');
  write('playwright.config.js', `import { secret } from '../../dist/index.js';\nexport default ${config};`);
}

async function screen(args: string[], input = '') {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(PW|TEST_|FORCE_COLOR)/.test(name)));
  const child = spawn(process.execPath, [path.join(ROOT, 'dist/cli/main.js'), 'screen', ...args], { cwd: dir, env });
  child.stdin.end(input);
  const [stdout, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { exitCode, stdout, stderr };
}

test('prints what the model would be told, without control characters', async () => {
  write('source.xml', XML);
  const stdout = '1 text "Hi\\u001b[31m "\n2 checkbox "Gift" (off, disabled)\n3 button "Pay"\n';
  expect(await screen(['source.xml'])).toEqual({ exitCode: 0, stdout, stderr: '' });
});

test("prints JSON, from Appium's answer on standard input", async () => {
  const { stdout } = await screen(['-', '--json'], JSON.stringify({ value: XML }));
  expect(stdout).not.toContain('\u009b');
  const bounds = { x: 0, y: 600, width: 500, height: 100 };
  expect(JSON.parse(stdout)[1]).toEqual({
    ref: 2,
    role: 'checkbox',
    name: 'Gift',
    value: null,
    id: 'gift',
    checked: false,
    enabled: false,
    bounds,
  });
});

test('a bad file gives one line and fails', async () => {
  write('cut.xml', XML.slice(0, 300));
  const faults = {
    'cut.xml': /^cut\.xml: The page source is truncated.*\n$/,
    'gone.xml': /^Cannot read gone\.xml: there is no such file\.\n$/,
    '.': /^Cannot read \.: it is a folder\.\n$/,
  };
  for (const [file, fault] of Object.entries(faults))
    expect(await screen([file])).toEqual({ exitCode: 1, stdout: '', stderr: expect.stringMatching(fault) });
});

test('says which flag chooses a phone when the config does not', async () => {
  expect(await screen([])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/no Playwright config.*--platform/),
  });
  configure([
    { name: 'pixel', use: { platform: 'android' } },
    { name: 'iphone', use: { platform: 'ios' } },
  ]);
  expect((await screen([])).stderr).toContain('Choose one with --project: "pixel", "iphone"');
  expect((await screen(['--project', 'nokia'])).stderr).toContain('no android or ios project named "nokia"');
});

test('reads the connected phone on a server whose address is a secret, and neither launches nor resets anything', async () => {
  const site = await startSite('<header><h1>Notes</h1></header><button>New note</button><p>Locker 4417</p>');
  const both = (['android', 'ios'] as const).map((platform) => ({
    platform,
    udid: `screen-${platform}-${process.pid}`,
  }));
  const phones = await startPhones({ phones: both, apps: [{ id: 'com.example.notes', url: site.url }] });
  try {
    const use = ({ platform, udid }) => ({
      platform,
      appium: phones.url,
      mobileApp: 'unbuilt.apk',
      mask: { patterns: ['4417'] },
      devicePool: { one: { udid } },
    });
    configure(both.map((phone) => ({ name: phone.platform, use: use(phone) })));
    for (const phone of phones.all) {
      await phone.launch('com.example.notes');
      const { stdout, stderr } = await screen(['--project', phone.platform]);
      expect(stdout, stderr).toMatch(/heading "Notes"\n.*button "New note"\n.*text "Locker \[#\d{9}\]"/);
      const commands = (await phone.calls()).map(({ command }) => command);
      expect(commands.filter((command) => /App$|install|Actions/.test(command))).toEqual([]);
    }
  } finally {
    site.close();
    await phones.stop();
  }
});
