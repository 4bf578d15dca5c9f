import { secret } from 'playwright-mobile-agent';
import sharp from 'sharp';
import { blocked, done, next, no, tap, type, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

const SAVE = `<h1>Note</h1><button onclick="out.textContent = 'Saved'">Save</button><p id="out"></p>`;
const saved = (screen) => (screen.has('text "Saved"') ? yes(screen.cite('text "Saved"')) : no());

test('stops at a dead button after two tries, and says so', async ({ agent, open, server }) => {
  server.scripts.Save = { decision: (screen) => done(tap(screen.ref('button'))) };
  await open('<h1>Note</h1><button>Save</button>');

  const failure = await failureOf(agent.run('Save'));
  expect(failure.name).toBe('GoalFailedError');
  expect(failure.message).toContain('Tap button "Save": tried twice, and nothing changed');
  expect(failure.stack).toMatch(/\n +at .*loop\.test\.ts:\d+/);
  expect(agent.usage).toMatchObject({ steps: 2, calls: 2 });
});

test('stops when two screens only lead to each other', async ({ agent, open, server }) => {
  server.scripts['Find the exit'] = { decision: (screen) => next(tap(screen.ref('button'))) };
  await open(
    `<h1 id="t">North</h1><button onclick="t.textContent = t.textContent === 'North' ? 'South' : 'North'">Next</button>`,
  );

  expect((await failureOf(agent.run('Find the exit'))).message).toContain('going round in circles');
  expect(agent.usage.steps).toBe(5);
});

test('stops after three empty replies', async ({ agent, open, server }) => {
  server.scripts.Save = { decision: () => ({ raw: { content: '' } }) };
  await open(SAVE);

  const failure = await failureOf(agent.run('Save'));
  expect(failure).toMatchObject({ name: 'ModelError', code: 'AGENT_MODEL' });
  expect(failure.message).toMatch(/no usable answer in 3 tries.*empty/);
  expect(agent.usage).toMatchObject({ steps: 0, calls: 3 });
});

test('tells a model that names no real element, and takes its next answer', async ({ agent, open, server }) => {
  server.scripts.Save = {
    decision: (screen) => done(tap(screen.request.text.includes('no element 99') ? screen.ref('button') : 99)),
    verdict: saved,
  };
  await open(SAVE);

  expect(await agent.run('Save')).toBe('Saved');
});

test('goes on beside a spinner that never ends', async ({ agent, open, server }) => {
  server.scripts.Save = { decision: (screen) => done(tap(screen.ref('button'))), verdict: saved };
  await open(`${SAVE}<style>@keyframes turn { to { rotate: 1turn } }</style>
    <div role="progressbar" style="width: 30px; height: 30px; border: 3px dotted; animation: turn 1s infinite"></div>`);

  expect(await agent.run('Save')).toBe('Saved');
  expect(server.requests[0].text).toContain('spinner');
});

test('quotes the model when it reports that the app is broken', async ({ agent, open, server }) => {
  server.scripts.Delete = { decision: () => blocked('I expected a Delete button, and there is none.') };
  await open(SAVE);

  expect((await failureOf(agent.run('Delete'))).message).toBe(
    'Delete\n\nThe agent could not go on: I expected a Delete button, and there is none.\nScreen: heading "Note", button "Save"\nLikely cause: the app',
  );
});

test("the actor's word is not enough, and the judge never sees its thoughts", async ({ agent, open, server }) => {
  server.scripts.Save = { decision: () => ({ ...done(), thought: 'Trust me.' }), verdict: saved };
  await open(SAVE);

  expect((await failureOf(agent.run('Save'))).message).toContain('The judge found no proof');
  const verdicts = server.requests.filter(({ kind }) => kind === 'verdict');
  expect(verdicts).toHaveLength(2);
  expect(verdicts.map(({ text }) => text).join()).not.toContain('Trust me');
});

for (const [name, verdict] of Object.entries({
  'an element that does not exist': () => yes({ ref: 40, text: 'Saved', byPosition: false }),
  'words that an element does not say': (screen) => yes(screen.cite('heading', { text: 'Saved' })),
  'nothing at all': () => yes(),
  'only a wildcard': (screen) => yes(screen.cite('heading', { text: '{{*}}' })),
  'the absence of what is there': (screen) => ({ ...yes(screen.cite('heading')), absent: ['Save'] }),
  'an absence and no screen': () => ({ ...yes(), absent: ['Error'] }),
})) {
  test(`a judge gets no pass by citing ${name}`, async ({ agent, open, server }) => {
    server.scripts['Keep it'] = { decision: () => done(), verdict };
    await open(SAVE);

    expect((await failureOf(agent.run('Keep it'))).message).toContain("The judge's evidence was refused");
  });
}

test('a batch stops when a dialog opens', async ({ agent, open, server }) => {
  server.scripts.Save = {
    decision: (screen) =>
      screen.has('dialog')
        ? blocked('It asks first.')
        : done(tap(screen.ref('button "Wipe"')), tap(screen.ref('button "Save"'))),
  };
  await open(
    `${SAVE}<button onclick="d.show()">Wipe</button><dialog id="d" aria-label="Sure?">Sure? <button>Yes</button></dialog>`,
  );

  await failureOf(agent.run('Save'));
  expect(agent.usage.steps).toBe(1);
});

test('a toast that has gone by the time of the verdict is evidence, on replay too', async ({ agent, open, server }) => {
  const html = (
    words,
  ) => `<h1>Note</h1><button onclick="t.hidden = false; setTimeout(() => (t.hidden = true), 300)">Save</button>
    <p id="t" role="status" hidden style="position: fixed; bottom: 20px; background: #eee">${words}</p>`;
  server.scripts.Save = {
    decision: (screen) => done(tap(screen.ref('button'))),
    verdict: (screen) => yes(screen.cite('toast')),
  };
  await open(html('Saved'));
  expect(await agent.run('Save')).toBe('Saved');
  expect(server.requests[1].text).toContain('toasts that came and went');

  await open(html('Saved'));
  expect(await agent.run('Save', { flows: 'replay' })).toBe('Saved');
  await open(html('Not saved'));
  expect((await failureOf(agent.run('Save', { flows: 'replay' }))).message).toContain('Received: toast "Not saved"');
});

test('a secret that the app shows is masked in the text and blanked in the picture', async ({
  agent,
  open,
  server,
}) => {
  server.scripts['Enter {{pin}}'] = {
    decision: (screen) => done(type(screen.ref('field'), '{{pin}}')),
    verdict: (screen) => yes(screen.cite('text "Yours is', { text: 'Yours is {{pin}}' })),
  };
  await open(`<h1>PIN</h1><input aria-label="PIN" oninput="out.textContent = 'Yours is ' + value">
    <p id="out" style="position: fixed; left: 0; top: 300px; margin: 0; font-size: 30px"></p>`);

  expect(await agent.run('Enter {{pin}}', { vars: { pin: secret('s3cr"et') } })).toBe('Yours is {{pin}}');
  expect(JSON.stringify(server.requests.map(({ body }) => body))).not.toContain('s3cr');
  const shown = await sharp(server.requests[1].pictures[0].bytes)
    .extract({ left: 8, top: 308, width: 190, height: 18 })
    .raw()
    .toBuffer();
  expect(Math.max(...shown)).toBeLessThan(70);
});

test("a goal's own limits tighten the test's", async ({ agent, open, server }) => {
  server.scripts.Count = { decision: (screen) => next(tap(screen.ref('button'))) };
  await open('<h1 id="n">0</h1><button onclick="n.textContent++">More</button>');

  expect((await failureOf(agent.run('Count', { maxSteps: 2 }))).message).toContain('The goal has used its 2 steps');
  expect(agent.usage.steps).toBe(2);
  const { calls } = agent.usage;
  expect(await failureOf(agent.run('Count', { budget: 0.001 }))).toMatchObject({
    name: 'LimitError',
    code: 'AGENT_LIMIT',
  });
  expect(agent.usage.calls).toBe(calls);
  expect((await failureOf(agent.run('Count', { timeout: 300 }))).message).toContain('The goal took more than 0.3 s');
});

test('a goal that was not awaited is named by the next one', async ({ agent, open, server }) => {
  server.scripts.Save = { decision: (screen) => done(tap(screen.ref('button'))), verdict: saved };
  await open(SAVE);

  const first = agent.run('Save');
  expect((await failureOf(agent.run('Close'))).message).toBe('The goal "Save" is still running. Put await before it.');
  await first;
});

test('with flows off, every goal asks the model', async ({ agent, open, server }) => {
  server.scripts.Save = { decision: (screen) => done(tap(screen.ref('button'))), verdict: saved };
  for (const calls of [2, 4]) {
    await open(SAVE);
    await agent.run('Save', { flows: 'off' });
    expect(agent.usage.calls).toBe(calls);
  }
});
