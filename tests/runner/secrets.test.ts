import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { keypadPage } from '../apps/codes.js';
import { done, found, next, no, tap, type, yes } from '../doubles/script.js';
import { IMPORTS } from './counter.js';
import { findLeaks, formsOf } from './leaks.js';
import { startLoggingAppium } from './logging-appium.js';
import { expect, test } from './project.js';

const ENV = {
  CODE: `pl"um 'Tiger' <4711> & \\co`,
  PASSWORD: 'пароль 密码 🔑 ünd',
  PIN: '73915528',
  ACCOUNT: 'GB29 6016 1331 9268',
  API_KEY: 'sk-walrus-90210-key',
  GRID_KEY: 'grid/heron+5521',
};
/** At the level debug, Appium logs these two as they are, whatever it is asked. docs/secrets.md warns of that. */
const BEYOND_MASKING = /(running command: \w+: Cannot set the element to|driver\.getLog\(\) result:).*/g;
const TYPING = { android: 'mobile: replaceElementValue', ios: 'setValue' };

/** A careless app, which says back all that was typed, in every way that it knows. */
const APP = `<h1>Sign in</h1><input id="code" aria-label="Code"><input id="word" aria-label="Password" type="password">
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
const { CODE, PASSWORD, PIN, ACCOUNT } = process.env;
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
test('heals, then fails', async ({ agent }) => {
  await agent.run('${SEND}', { vars });
  await expect.soft(agent).toSee('a farewell to {{code}}', { timeout: 1 });
  await agent.run('Ask a model that refuses the key');
});
test('fails in typing', async ({ agent }) => {
  test.fail();
  await agent.run('Get stuck on {{note}}', { vars: { note: 'It is ' + CODE } });
});
test('crashes', async ({ agent, platform }) => {
  test.skip(platform === 'web');
  test.fail();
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
    'Break {{code}} and {{password}}': { decision: filling('Break') },
  };
  const project = await createProject({
    html: APP,
    files: { 'playwright.config.ts': CONFIG, 'a.spec.ts': SPEC },
    scripts,
  });
  const server = await startLoggingAppium(platform, project.site.url, project.path('appium.log'));
  const logs = { WDIO_LOG_LEVEL: 'trace', OPENAI_LOG: 'debug' };
  const env = { ...ENV, ...logs, APPIUM: server.url, USE: JSON.stringify(server.use) };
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

test('the search finds a leak in each kind of file that a run leaves', async ({ createProject }) => {
  const spec = `${IMPORTS}
  test('leaks', async () => {
    console.log(process.env.CODE);
    await test.info().attach('note', { body: process.env.PASSWORD });
    await test.step(process.env.CODE, () => Promise.reject(new Error(process.env.CODE)));
  });`;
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
