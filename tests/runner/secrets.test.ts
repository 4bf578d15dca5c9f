import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { playerPage } from '../../dist/player/index.js';
import { coloursOf } from '../agent/secret-cases.js';
import { keypadPage } from '../apps/codes.js';
import { done, found, next, no, tap, type, yes } from '../doubles/script.js';
import { IMPORTS } from './counter.js';
import { findLeaks, formsOf } from './leaks.js';
import { startLoggingAppium } from './logging-appium.js';
import { expect, test } from './project.js';

const ENV = {
  CODE: `pl"um 'Tiger' <4711> & \\co`,
  PASSWORD: 'пароль 密码 🔑 ünd',
  TOKEN: 'otter-6283-revealed',
  PIN: '73915528',
  ACCOUNT: 'GB29 6016 1331 9268',
  API_KEY: 'sk-walrus-90210-key',
  GRID_KEY: 'grid/heron+5521',
};
/** At the level debug, Appium logs these two as they are, whatever it is asked. docs/secrets.md warns of that. */
const BEYOND_MASKING = /(running command: \w+: Cannot set the element to|driver\.getLog\(\) result:).*/g;
const FIELD = { web: '#code', android: '//android.widget.EditText', ios: '//XCUIElementTypeTextField' };
const TYPING = { android: 'mobile: replaceElementValue', ios: 'setValue' };

/** A careless app, which says back all that was typed, in every way that it knows. */
const APP = `<style>h1 { color: #00f } #code { color: #0f0; font: bold 20px serif }</style>
<h1>Sign in</h1><input id="code" aria-label="Code"><input id="word" aria-label="Password" type="password">
<button id="send" onclick="send()">Send</button><button onclick="log(); window.phone?.crash()">Break</button>
<button onclick="document.body.replaceChildren(wallet.content.cloneNode(true))">Wallet</button>
<template id="wallet">${keypadPage({ pin: ENV.PIN, readout: 'digits' })}<p>Account ${ENV.ACCOUNT}</p></template>
<input aria-label="Stuck" type="password" onfocus="this.disabled = !window.phone"><div id="out" style="font-size: 11px"></div>
<script>
  const base64 = (text) => btoa(String.fromCharCode(...new TextEncoder().encode(text)));
  const forms = (text) => [text, text.toUpperCase(), JSON.stringify({ text }), '/u?p=' + encodeURIComponent(text), base64('u:' + text)];
  const all = () => [code.value, word.value].flatMap(forms);
  const add = (parent, tag, text) => Object.assign(parent.appendChild(document.createElement(tag)), { textContent: text });
  const log = () => [...all(), JSON.stringify([...code.value])].forEach((text) => window.phone?.log('sent ' + text));
  function send() {
    add(out, 'h2', 'Welcome, ' + code.value);
    for (const text of all()) add(out, 'div', text);
    add(add(out, 'select', ''), 'option', code.value);
    Object.assign(add(out, 'input', ''), { placeholder: word.value, id: 'for-' + code.value });
  }
</script>`;

const CONFIG = `import { secret } from 'playwright-mobile-agent';
const { APPIUM, GRID_KEY, API_KEY, CODE, USE } = process.env;
export default {
  workers: 1,
  timeout: 120_000,
  reporter: [['list', { printSteps: true }], ['json'], ['html', { open: 'never' }], ['allure-playwright'],
    ['junit', { outputFile: 'junit.xml' }], ['blob', { outputDir: 'blob' }]],
  use: {
    ...JSON.parse(USE),
    trace: 'on',
    video: 'on',
    agentTrace: 'traces',
    outputFile: 'out/{test}.json',
    thoughtsFile: 'thoughts/{test}.txt',
    appium: secret(APPIUM.replace('//', '//ci-user:' + encodeURIComponent(GRID_KEY) + '@')),
    model: { name: 'scripted', apiKey: secret(API_KEY) },
    vars: { code: secret(CODE) },
  },
};`;

const SEND = 'Send {{code}} and {{password}}';
const SPEC = `${IMPORTS}
const { CODE, PASSWORD, PIN, ACCOUNT, TOKEN, FIELD } = process.env;
const vars = { password: secret(PASSWORD) };

test('passes', async ({ agent, device }) => {
  console.log(await agent.run('${SEND}', { vars, name: 'Send ' + CODE, instructions: 'It is ' + PASSWORD }), vars);
  console.log(device.driver.options, device.driver.capabilities, await device.driver.getWindowRect());
  await test.info().attach('own.jpg', { body: await device.screenshot() });
});
test.describe(() => {
  test.use({ appReset: 'none', vars: {} });
  test('finds what an earlier test left', ({ agent }) => expect(agent).toSee('a welcome'));
});
test.describe(() => {
  test.use({ mask: { patterns: [/GB\\d\\d( \\d{4}){3}/] } });
  test('keeps a wallet private', async ({ agent }) => {
    await agent.run('Unlock {{account}} with {{pin}}', { vars: { account: ACCOUNT, pin: secret(PIN) } });
    // Playwright's trace has what its own expect is given.
    expect((await agent.read('The account')) === ACCOUNT).toBe(true);
  });
});
test('hands a secret to a page object', async ({ device }) => {
  await device.setLocation({ latitude: 52.5, longitude: 13.4 });
  await device.driver.$(FIELD).setValue(secret(TOKEN).reveal());
  await test.info().attach('blanked', { body: await device.screenshot() });
  await test.info().attach('raw', { body: Buffer.from(await device.driver.takeScreenshot(), 'base64') });
});
test('heals, then fails', async ({ agent }) => {
  await agent.run('${SEND}', { vars });
  await expect.soft(agent).toSee('a farewell to {{code}}', { timeout: 1 });
  await agent.run('Ask a model that refuses the key');
});
test('fails in typing', async ({ agent }) => {
  test.fail();
  await agent.run('Get stuck on {{note}}', { vars: { note: 'It is ' + CODE } });
});
test('crashes', async ({ agent, device, platform }) => {
  test.skip(platform === 'web');
  test.fail();
  if (platform === 'android') await device.setOffline(true);
  await agent.run('Break {{code}} and {{password}}', { vars });
});
test('times out', async ({ agent }) => {
  await agent.run('${SEND}', { vars });
  const waiting = expect(agent).toSee('a farewell to {{code}}', { timeout: 0 });
  test.setTimeout(1);
  await waiting;
});`;

const filling = (button) => (screen) =>
  done(
    type(screen.ref('field "Code"'), '{{code}}'),
    type(screen.ref('field "Password"'), '{{password}}'),
    tap(screen.ref(`button "${button}"`)),
  );
const welcome = (screen) => screen.cite(screen.has('heading "Welcome') ? 'heading "Welcome' : 'text "Welcome');

async function runOn(platform, createProject) {
  const scripts = {
    [SEND]: {
      decision: filling('Send'),
      verdict(screen) {
        project.site.html = APP.replace('>Send<', '>Submit<');
        return yes(welcome(screen));
      },
    },
    'Unlock {{account}} with {{pin}}': {
      decision: (screen) =>
        screen.has('button "Wallet"')
          ? next(tap(screen.ref('button "Wallet"')))
          : done({ do: 'enterCode', text: '{{pin}}' }),
      verdict: (screen) => yes(screen.cite('text "Unlocked"'), screen.cite('text "Account')),
    },
    'The account': {
      reading(screen) {
        const { ref, text } = screen.find('text "Account');
        return found({ ref, value: text.replace('Account ', '') });
      },
    },
    'a welcome': { verdict: (screen) => yes(welcome(screen)) },
    'a farewell to {{code}}': { verdict: (screen) => no(welcome(screen)) },
    'Ask a model that refuses the key': {
      decision: () => ({ raw: { status: 401, body: { error: { message: `Incorrect API key: ${ENV.API_KEY}` } } } }),
    },
    'Get stuck on {{note}}': {
      async decision(screen) {
        await server.phone?.fail(TYPING[platform], { message: `Cannot set the element to 'It is ${ENV.CODE}'` });
        return done(type(screen.ref('field "Stuck"'), '{{note}}'));
      },
    },
    'Break {{code}} and {{password}}': {
      async decision(screen) {
        if (platform === 'android') await server.phone.fail('mobile: setConnectivity', { message: 'No radio' });
        return filling('Break')(screen);
      },
    },
  };
  const project = await createProject({
    html: APP,
    files: { 'playwright.config.ts': CONFIG, 'a.spec.ts': SPEC },
    scripts,
  });
  const server = await startLoggingAppium(platform, project.site.url, project.path('appium.log'));
  const logs = { WDIO_LOG_LEVEL: 'trace', OPENAI_LOG: 'debug' };
  const env = { ...ENV, ...logs, FIELD: FIELD[platform], APPIUM: server.url, USE: JSON.stringify(server.use) };
  return { project, run: await project.run({ env }).finally(server.stop) };
}

for (const platform of ['web', 'android', 'ios']) {
  test(`on ${platform} no byte that a run leaves holds a secret or a private value, however its tests end`, async ({
    createProject,
  }) => {
    test.slow();
    const { project, run } = await runOn(platform, createProject);

    expect(Object.fromEntries(run.tests.map(({ title, status }) => [title, status])), run.output).toEqual({
      passes: 'passed',
      'finds what an earlier test left': 'passed',
      'keeps a wallet private': 'passed',
      'hands a secret to a page object': 'passed',
      'heals, then fails': 'failed',
      'fails in typing': 'failed',
      crashes: platform === 'web' ? 'skipped' : 'failed',
      'times out': 'timedOut',
    });
    expect(run.output).toContain('Welcome, {{code}}');
    expect(run.output).toContain('Welcome, [secret]');
    expect(run.test('fails in typing').message).toContain('DeviceError');
    expect(run.test('heals, then fails').record.goals.map(({ source }) => source)).toEqual([
      'healed',
      'model',
      'model',
    ]);
    expect(run.requests[0].headers.authorization).toContain(ENV.API_KEY);
    const log = run.test('crashes').attachments.find(({ name }) => name === 'device.log');
    if (platform !== 'web') expect(String(log.body)).toContain('sent {"text":"{{code}}"}');
    if (platform === 'android')
      expect(run.test('crashes').annotations).toContainEqual({
        type: 'warning',
        description: expect.stringContaining('Could not put back the network'),
      });
    const { steps, attachments } = run.test('hands a secret to a page object');
    const picture = (wanted) => coloursOf(attachments.find(({ name }) => name === wanted).body);
    expect(steps.map(({ title }) => title)).toEqual(
      expect.arrayContaining(['Move to 52.5, 13.4', `$('${FIELD[platform]}').setValue([secret])`]),
    );
    expect(await picture('raw')).toEqual({ green: true, blue: true });
    expect(await picture('blanked')).toEqual({ green: false, blue: true });
    const files = project.list();
    for (const kind of ['trace.zip', 'error-context.md', 'index.html', 'junit.xml', 'blob/', '-result.json', 'flows/'])
      expect(files.join('\n')).toContain(kind);
    for (const kind of ['record.json', '-request.txt', '-response.json', 'out/a-passes.json', 'thoughts/a-passes.txt'])
      expect(files.join('\n')).toContain(kind);
    expect(files.filter((file) => /\.(webm|mp4)$/.test(file))).toEqual([]);
    expect(project.read('out/a-keeps-a-wallet-private.json')).toMatch(/^"\[#\d{9}\]"/);
    expect(project.read('appium.log')).toContain('Calling');

    const places = {
      ...Object.fromEntries(files.map((file) => [file, readFileSync(project.path(file))])),
      output: run.output,
      requests: JSON.stringify(run.requests.map(({ body }) => body)),
      'appium.log': project.read('appium.log').replaceAll(BEYOND_MASKING, ''),
    };
    expect(findLeaks(places, [...Object.values(ENV), ENV.ACCOUNT.replaceAll(' ', '')])).toEqual([]);
  });
}

test("the search finds a leak in each kind of file that a run leaves, and the spec's own expect leaks only by its step", async ({
  createProject,
}) => {
  const spec = `${IMPORTS}
  test('leaks', async () => {
    console.log(process.env.CODE);
    await test.info().attach('note', { body: process.env.PASSWORD });
    await test.step(process.env.CODE, () => Promise.reject(new Error(process.env.CODE)));
  });
  test('quotes a secret in its own expect', ({ agent }) => expect(secret(process.env.TOKEN).reveal()).toBe('otter-6'));`;
  const project = await createProject({ files: { 'playwright.config.ts': CONFIG, 'a.spec.ts': spec } });
  const { output } = await project.run({ env: { ...ENV, APPIUM: project.site.url, USE: '{}' } });
  const places = {
    output,
    ...Object.fromEntries(project.list().map((file) => [file, readFileSync(project.path(file))])),
  };

  const inText = findLeaks(places, [ENV.CODE]).join('\n');
  for (const place of [
    /^output/m,
    /^report.json/m,
    /^junit.xml/m,
    /error-context.md/,
    /trace.zip > /,
    /^blob.*zip > /m,
    /index.html > base64 > /,
    /^allure/m,
  ])
    expect(inText).toMatch(place);
  const inAttachments = findLeaks(places, [ENV.PASSWORD]).join('\n');
  for (const place of [/^report.json > base64/m, /trace.zip > /, /^blob.*zip > /m, /^allure.*attachment/m])
    expect(inAttachments).toMatch(place);
  expect(output).toContain('Received: "[secret]"');
  const withSteps = /trace.zip > |^blob.*zip > |^playwright-report|^allure/;
  expect(findLeaks(places, [ENV.TOKEN]).filter((leak) => !withSteps.test(leak))).toEqual([]);
});

test('the search finds a leak in every escaping, and within what is encoded or compressed', () => {
  for (const value of Object.values(ENV)) {
    const plants = [
      ...Object.values(formsOf(value)),
      ...['', 'a', 'ab'].map((lead) => Buffer.from(`${lead}${value}!`).toString('base64')),
      Buffer.from(value, 'utf16le'),
      `"${gzipSync(JSON.stringify(value)).toString('base64')}"`,
    ];
    for (const planted of plants) expect(findLeaks({ planted }, [value]), String(planted)).not.toEqual([]);
  }
});

test('the search finds a leak in a player whose data is gzipped', async () => {
  const outcome = { status: 'failed', error: 'x'.repeat(80_000) + ENV.CODE };
  const player = await playerPage({ title: 'Long', record: { goals: [] }, pictures: new Map(), outcome });

  expect(findLeaks({ player }, [ENV.CODE])).toEqual([expect.stringContaining('player > base64 > gzip:')]);
});
