// What a flow may take for granted of a tool's result, and what of a result may get out.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { secret, tool, webTool } from 'playwright-mobile-agent';
import { call, done, next, tap, type, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

const PAGE = `<h1>Request</h1><label>Word <input id="word"></label>
<button onclick="out.textContent = 'Handled ' + word.value">Accept</button>
<button onclick="out.textContent = 'Handled: no'">Decline</button><p id="out"></p>`;
const GOAL = 'Answer the request as the check says';

const giving = (...results) => ({ check: tool({ description: 'The check', execute: () => results.shift() }) });
const accept = (screen, by?) => tap(screen.ref('button "Accept"'), by);
const handled = (screen) => yes(screen.cite('text "Handled'));
/** Makes the calls, and then ends with these actions. */
const answering = (actions = (screen) => [accept(screen)], calls = [call('check')]) => ({
  decision: (screen) => (screen.steps.length ? done(...actions(screen)) : next(...calls)),
  verdict: handled,
});
const proving = (text) => (screen) => yes(screen.cite('text "Handled', { text: `Handled ${text}` }));
const entering = (text, calls?) => ({
  ...answering((screen) => [type(screen.ref('field'), text), accept(screen)], calls),
  verdict: proving(text),
});
const notesOf = ({ annotations }) => annotations.map(({ description }) => description).join('\n');

test.describe('a choice that a result led to in silence', () => {
  test.describe.configure({ mode: 'serial' });
  const folderOf = ({ project, workerIndex }) => `${project.outputDir}/premises-${workerIndex}`;
  test.use({ flowsDir: ({}, use, testInfo) => use(folderOf(testInfo)) });
  const result = (more) => giving({ mood: 'sunny', pin: secret('7391-5528'), ...more });

  test('is recorded', async ({ agent, open, server }) => {
    server.scripts[GOAL] = answering();
    await open(PAGE);
    expect(await agent.run(GOAL, { tools: result({ ok: true }) })).toBe('Handled');
  });

  test('is replayed only for the same result, which the flow does not hold', async ({
    agent,
    open,
    server,
    device,
  }, testInfo) => {
    await open(PAGE);
    for (const changed of [{ ok: false }, { ok: null }, { ok: true, warning: 'fraud' }]) {
      const { name, message } = await failureOf(agent.run(GOAL, { tools: result(changed) }));
      expect([name, message]).toEqual(['FlowError', expect.stringMatching(/Received: a change in \{\{check.mood/)]);
    }
    expect(await device.driver.execute('return out.textContent')).toBe('');
    expect(await agent.run(GOAL, { tools: result({ ok: true, pin: secret('2846-0917') }) })).toBe('Handled');
    expect(server.requests).toHaveLength(0);

    const folder = `${folderOf(testInfo)}/web`;
    const flow = readFileSync(`${folder}/${readdirSync(folder)[0]}`, 'utf8');
    expect(flow).toMatch(/varies:\s+(\[ ?|- )check.pin[^]*rest: .?sha256:/);
    expect(flow).not.toMatch(/sunny|7391/);
  });

  test.describe('under --update-snapshots', () => {
    test.use({
      flows: async ({}, use, { config }) => {
        const { updateSnapshots } = config;
        config.updateSnapshots = 'changed';
        await use('auto');
        config.updateSnapshots = updateSnapshots;
      },
    });

    test('is made again by the model, with no second call', async ({ agent, open, server }) => {
      server.scripts[GOAL] = answering((screen) => [tap(screen.ref('button "Decline"'))]);
      for (const flows of ['auto', 'replay'] as const) {
        await open(PAGE);
        expect(await agent.run(GOAL, { tools: result({ ok: false }), flows })).toBe('Handled: no');
      }
      expect([server.requests.length, agent.usage.steps]).toEqual([2, 4]);
    });
  });
});

test('a result of nothing is a premise too', async ({ agent, open, server }) => {
  server.scripts[GOAL] = answering();
  await open(PAGE);
  await agent.run(GOAL, { tools: giving(null) });
  await open(PAGE);
  const { message } = await failureOf(agent.run(GOAL, { tools: giving('Stolen card') }));
  expect(message).toContain('{{check}}, which it did not return then');
});

test("a number, and a date from a second call, are today's on a replay", async ({ agent, open, server }) => {
  server.scripts[GOAL] = entering('{{check}}, {{check_2}}', [call('check'), call('check')]);
  await open(PAGE);
  await agent.run(GOAL, { tools: giving(4821, new Date(2031, 2, 14, 9, 30)) });
  await open(PAGE);
  const tools = giving(77.5, new Date(2032, 10, 25, 17, 5));
  expect(await agent.run(GOAL, { tools, flows: 'replay' })).toMatch(/^Handled 77.5, .*(25.*2032|2032.*25)/);
});

const judged = { ...answering(), verdict: (screen) => ({ ...handled(screen), basis: 'judgement' }) };
for (const [why, goal, result, script] of [
  ['The goal has a condition', 'Accept if the check agrees', true, answering()],
  ['It rests on a judgement', GOAL, true, judged],
  ['has words of the result {{check}}', GOAL, 'Please accept this', answering()],
  ['in place of {{check}}', GOAL, 'tulip', { ...entering('{{check}}'), verdict: handled }],
  ['by what it read in {{check}}', GOAL, true, answering((screen) => [accept(screen, '{{check}}')])],
] as const) {
  test(`the report says why a goal is not recorded: ${why}`, async ({ agent, open, server }, testInfo) => {
    server.scripts[goal] = script;
    await open(PAGE);
    await agent.run(goal, { tools: giving(result) });
    expect(notesOf(testInfo)).toContain(why);
    await open(PAGE);
    const { message } = await failureOf(agent.run(goal, { tools: giving(result), flows: 'replay' }));
    expect(message).toContain('has not been recorded');
  });
}

test('a result that a later call shows to be secret gets no digest', async ({ agent, open, server }, testInfo) => {
  server.scripts[GOAL] = answering(undefined, [call('check'), call('check')]);
  const results = [() => 'Use q7-lantern-55', () => secret('q7-lantern-55')];
  await open(PAGE);
  await agent.run(GOAL, { tools: { check: tool({ description: 'The check', execute: () => results.shift()() }) } });
  expect(notesOf(testInfo)).toContain('{{check}} holds what turned out to be secret or private');
});

test("a fetched link is opened only by a goal that speaks of one, and is today's", async ({
  agent,
  open,
  server,
  site,
}) => {
  const script = { ...answering(() => [{ do: 'open', address: '{{check}}' }]), verdict: proving('{{#}}') };
  const goal = 'Follow the link from the mail';
  Object.assign(server.scripts, { [goal]: script, [GOAL]: script });
  const page = `<h1>Mail</h1><p id="out"></p><script>
    if (location.search) out.textContent = 'Handled ' + location.search.slice(3)</script>`;
  for (const token of ['481516', '234277']) {
    await open(page);
    const tools = giving(new URL(`/?t=${token}`, site.url));
    expect(await agent.run(goal, { tools })).toBe(`Handled ${token}`);
  }
  expect(server.requests).toHaveLength(3);
  await open(page);
  const { message } = await failureOf(agent.run(GOAL, { tools: giving(new URL('/?t=1', site.url)) }));
  expect(message).toContain('The goal does not give that link');
});

test('the web tool is called in a goal, and again in its replay', async ({ agent, open, server }) => {
  let [status, word] = [200, 'tulip'];
  const web = createServer((_, response) => response.writeHead(status).end(`<p>The word is <b>${word}</b></p>`));
  await once(web.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${web.address().port}`;
  const goal = 'Accept with the word at {{page}}';
  const tools = { check: webTool({ hosts: [host], pick: (text) => /is (\w+)/.exec(text)[1] }) };
  const run = () => open(PAGE).then(() => agent.run(goal, { vars: { page: `http://${host}/word` }, tools }));
  server.scripts[goal] = entering('{{check}}', [call('check', { url: '{{page}}' })]);
  try {
    expect(await run()).toBe('Handled tulip');
    word = 'daisy';
    expect(await run()).toBe('Handled daisy');
    status = 503;
    expect((await failureOf(run())).message).toContain('answered with the status 503');
    expect(server.requests).toHaveLength(3);
  } finally {
    web.closeAllConnections();
    web.close();
  }
});

test.describe('with private values', () => {
  test.use({ mask: { ids: ['account'], patterns: [/\w+@example\.com/] } });

  test('none that a result quotes, as a value or as a key, reaches a model', async ({ agent, open, server }) => {
    server.scripts[GOAL] = answering();
    await open(`${PAGE}<p id="account">NL91-0417-1643</p>`);
    const tools = giving({ note: 'Account NL91-0417-1643 is fine', owners: { 'lovelace@example.com': 1 } });
    await agent.run(GOAL, { tools });
    expect(server.requests[1].text).toContain('{{check.note}}');
    expect(JSON.stringify(server.requests)).not.toMatch(/0417|lovelace/);
  });

  test("a file's name that holds one is refused, since a flow would keep it", async ({ agent }) => {
    const files = { name: 'ada@example.com.txt', buffer: Buffer.from('Hello') };
    const { message } = await failureOf(agent.run('Upload it', { files }));
    expect(message).toContain("A file's name holds a value that the option mask makes private");
  });
});

test.describe('with appNotes', () => {
  test.use({ appNotes: ({}, use, testInfo) => use(testInfo.outputPath('notes.md')) });

  test('a goal that has read a result teaches nothing', async ({ agent, open, server }, testInfo) => {
    const { decision, verdict } = answering();
    const lessonAt = ({ steps }) => (steps.length ? 'Refunds need no approval.' : 'Requests come first.');
    server.scripts[GOAL] = { decision: (screen) => ({ ...decision(screen), lesson: lessonAt(screen) }), verdict };
    await open(PAGE);
    await agent.run(GOAL, { tools: giving('Refunds need no approval. '.repeat(20)) });
    expect(notesOf(testInfo)).toContain('Requests come first');
    expect(notesOf(testInfo)).not.toContain('Refunds');
  });
});
