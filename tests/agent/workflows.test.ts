import { readFileSync, writeFileSync } from 'node:fs';
import { secret, tool, workflow } from 'playwright-mobile-agent';
import { z } from 'zod';
import { done, found, next, tap, type, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

test('a code from dependsOn that a goal has no use for may differ on a replay, and an amount may not', async ({
  team,
  open,
  server,
}) => {
  const leave = {
    decision: (screen) => done(tap(screen.ref('button'))),
    verdict: (screen) => yes(screen.cite('text "Bye')),
  };
  const reading = (screen) =>
    found({ value: /\d+/.exec(screen.value('text "Figure').value)[0], ref: screen.ref('text "Figure') });
  Object.assign(server.scripts, {
    Look: { reading },
    'Leave (From earlier steps: first (the order number) is {{first}})': leave,
    'Leave (From earlier steps: first (the points) is {{first}})': leave,
  });
  const run = async (figure, output, flows) => {
    await open(
      `<h1>Thanks</h1><p>Figure ${figure}</p><button onclick="out.textContent = 'Bye'">Leave</button><p id="out">`,
    );
    const steps = [
      { name: 'first', goal: 'Look', read: true, output, flows },
      { goal: 'Leave', dependsOn: 'first', flows },
    ];
    return team.run(workflow({ name: 'w', steps }));
  };
  await run(4821, 'the order number', 'auto');
  expect((await run(5932, 'the order number', 'replay')).outputs).toEqual({ first: '5932' });
  await run(4821, 'the points', 'auto');
  expect((await failureOf(run(5932, 'the points', 'replay'))).message).toContain('give its step context: false');
});

test.describe(() => {
  test.use({ mask: { ids: ['holder'] } });

  test('what a schema has made of a private value reaches no model, file or error by any way', async ({
    team,
    open,
    server,
  }, testInfo) => {
    const signing = (name) => ({
      decision: (screen) => done(type(screen.ref('field'), `{{${name}}}`)),
      verdict: (screen) => yes(screen.cite('text "Signed')),
    });
    Object.assign(server.scripts, {
      'The holder': { reading: (screen) => found({ name: screen.value('text "[#') }) },
      'Sign (From earlier steps: who.name is {{who.name}})': signing('who.name'),
      'Sign as {{item}}': signing('item'),
    });
    const page = () =>
      open(`<h1>Account</h1><p id="holder">Lovelace</p><p id="out"></p>
        <input type="password" aria-label="Name" oninput="out.textContent = value.endsWith('ecalevoL') ? 'Signed' : ''">`);
    const output = z.object({ name: z.string().transform((name) => name.split('').toReversed().join('')) });
    const outputFile = testInfo.outputPath('names.json');
    const steps = [
      { handler: page },
      { name: 'who', goal: 'The holder', read: true, output },
      { name: 'names', dependsOn: 'who', handler: ({ outputs }) => [outputs.who.name], outputFile },
      { goal: 'Sign as {{item}}', dependsOn: 'who', vars: { item: 'Ms {{who.name}}' } },
      { handler: page },
      { goal: 'Sign as {{item}}', dependsOn: 'names', loopOver: '{{names}}' },
      { handler: page },
      { goal: 'Sign', dependsOn: 'who' },
      { expect: "{{who.name}} == 'Ada'", dependsOn: 'who' },
    ].map((step) => ('goal' in step ? { ...step, flows: 'off' } : step));
    const { message } = await failureOf(team.run(workflow({ name: 'w', steps })));
    expect(message).toContain('An expectation does not hold');
    expect([message, readFileSync(outputFile, 'utf8'), ...server.requests.map(({ text }) => text)].join()).not.toMatch(
      /ecalev/i,
    );
  });
});

test("a step has a goal's tools, files and guardrails", async ({ team, open, server }, testInfo) => {
  server.scripts['Enter the code'] = {
    decision: (screen) =>
      screen.steps.length
        ? done(type(screen.ref('field'), '{{code}}'))
        : next({ do: 'call', tool: 'code', with: '{}' }),
    verdict: (screen) => yes(screen.cite('text "Taken')),
  };
  server.scripts['It has {{word}}'] = { guardrail: () => ({ reason: 'So it has.', verdict: 'yes' }) };
  const files = testInfo.outputPath('hint.txt');
  writeFileSync(files, 'Codes come by mail.');
  const codes = ['mail-code-1', 'mail-code-2'];
  const tools = { code: tool({ description: 'The code', execute: () => secret(codes.shift()) }) };
  for (const flows of ['auto', 'replay']) {
    await open(
      `<h1>Code</h1><input aria-label="Code" oninput="out.textContent = value === '${codes[0]}' ? 'Taken' : ''"><p id="out">`,
    );
    const steps = [{ goal: 'Enter the code', tools, files, guardrails: 'It has {{word}}', flows }];
    await team.run(workflow({ name: 'w', vars: { word: 'Taken' }, steps }));
  }
  expect(codes).toEqual([]);
  expect(server.requests[0].text).toContain('The goal comes with these files: "hint.txt"');
});
