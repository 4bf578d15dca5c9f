import { no, unsure, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

const CLAIM = 'a button to sign in';
const OUT = '<h1>Account</h1><button>Sign in</button>';
const IN = '<h1>Account</h1><p>Hello, Ada</p>';
const strictly = { flows: 'replay' };
const verdict = (screen) =>
  screen.has('button "Sign in"') ? yes(screen.cite('button')) : no(screen.cite('text "Hello'));
const later = (html) => `<script>setTimeout(() => (document.body.innerHTML = '${html}'), 800)</script>`;

test.beforeEach(({ server }) => void (server.scripts[CLAIM] = { verdict }));

test('both answers are recorded and replay, and a screen that proves neither is an error', async ({ agent, open }) => {
  await open(OUT);
  expect(await agent.sees(CLAIM)).toBe(true);
  await open(IN);
  expect((await failureOf(agent.sees(CLAIM, strictly))).message).toMatch(/proves neither.*Only true is recorded/s);
  expect(await agent.sees(CLAIM)).toBe(false);

  expect(await agent.sees(CLAIM, strictly)).toBe(false);
  await open(OUT);
  expect(await agent.sees(CLAIM, strictly)).toBe(true);
  for (const [html, received] of [
    ['<h1>Account</h1><p>Server down</p>', 'it proves neither'],
    ['', 'it proves neither'],
    [`${OUT}<p>Hello, Ada</p>`, 'both answers hold'],
  ]) {
    await open(html);
    expect(await failureOf(agent.sees(CLAIM, strictly))).toMatchObject({
      name: 'FlowError',
      message: expect.stringContaining(received),
    });
  }
  expect(agent.usage.calls).toBe(2);
});

test.describe(() => {
  // A wait for the claim would outlast the test.
  test.use({ actionTimeout: 600_000 });

  test('it waits for a blank or a splash screen to go, but not for the claim', async ({ agent, open }) => {
    await open(later(OUT));
    expect(await agent.sees(CLAIM)).toBe(true);
    await open(IN);
    expect(await agent.sees(CLAIM)).toBe(false);
    await open(`<h1>Welcome</h1>${later(IN)}`);
    expect(await agent.sees(CLAIM)).toBe(false);
    expect(agent.usage.calls).toBe(2);
  });
});

test('a judge that cannot tell gives an error, not false', async ({ agent, open, server }) => {
  server.scripts[CLAIM] = { verdict: () => unsure() };
  await open(IN);
  expect((await failureOf(agent.sees(CLAIM))).message).toContain('Received: undecided');
});

test('it goes by what toSee has proved, and toSee never by what it has met', async ({ agent, open }) => {
  await open(OUT);
  await expect(agent).toSee(CLAIM);
  expect(await agent.sees(CLAIM, strictly)).toBe(true);

  await open(IN);
  expect(await agent.sees(CLAIM)).toBe(false);
  // The proof of "false" holds here too, and would refute the assertion if they shared a flow.
  await open(`${OUT}<p>Hello, Ada</p>`);
  await expect(agent).toSee(CLAIM, strictly);
  expect((await failureOf(agent.sees(CLAIM, strictly))).message).toContain('both answers hold');
  expect(agent.usage.calls).toBe(2);
});
