import { done, found, next, tap, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

const GOAL = 'Go on to the dearer one';
const PAGES = `<main><h1>Prices</h1><ul><li><p>Mug</p><p>$12</p></li>
  <li><p>Pot</p><p>$30</p><ul><li><p>Lid</p><p>Glass</p></li><li><p>Handle</p><p>Oak</p></li></ul></li></ul>
  <button onclick="parentNode.innerHTML = '<h1>Pot</h1>'">Next</button></main>`;
const RECALLED = 'On "Prices": text "Pot", text "$30", text "Lid", text "Glass", text "Handle", text "Oak"';

const script = (basis) => ({
  decision: (screen) =>
    screen.steps.length ? done() : { ...next(tap(screen.ref('button'))), remember: [screen.ref('text "$30"')] },
  verdict: (screen) => ({ ...yes(screen.cite('heading')), basis }),
  reading: (screen) => found(screen.value('heading')),
});

test('the row of what the model remembers reaches all who are asked later', async ({ agent, open, server }) => {
  server.scripts[GOAL] = script('evidence');
  await open(PAGES);
  expect(await agent.run(GOAL, { output: 'its name' })).toBe('Pot');
  const told = server.requests.filter(({ text }) => text.includes(RECALLED) && text.includes('1. Tap button "Next"'));
  expect(told.map(({ kind }) => kind)).toEqual(['decision', 'verdict', 'reading', 'check']);

  await open(PAGES);
  expect(await agent.run(GOAL, { output: 'its name', flows: 'replay' })).toBe('Pot');
});

test('a goal whose verdict rests on an earlier screen is not recorded', async ({ agent, open, server }) => {
  server.scripts[GOAL] = script('judgement');
  await open(PAGES);
  await agent.run(GOAL);
  expect(JSON.stringify(test.info().annotations)).toContain('It rests on what earlier screens showed');

  await open(PAGES);
  expect((await failureOf(agent.run(GOAL, { flows: 'replay' }))).message).toContain('has not been recorded');
});
