import { secret } from 'playwright-mobile-agent';
import { boxesPage, keypadPage } from '../apps/codes.js';
import { blocked, done } from '../doubles/script.js';
import { codeCases, entering } from './code-cases.js';
import { expect, failureOf, test } from './harness.js';

const UNLOCK = 'Unlock with {{pin}}';
const givingUp = (text) => ({
  decision: (screen) =>
    screen.steps.length ? blocked('It is refused.') : { ...done({ do: 'enterCode', text }), status: 'continue' },
});
const tapsOn = (device) => device.driver.execute('return taps');

codeCases(test);

test('a plain var is entered on Arabic-Indic keys that show no progress', async ({ agent, open, server }) => {
  server.scripts[UNLOCK] = entering('{{pin}}');
  await open(keypadPage({ pin: '3090', numerals: '٠١٢٣٤٥٦٧٨٩', readout: 'none' }));

  expect(await agent.run(UNLOCK, { vars: { pin: '3090' } })).toBe('Unlocked');
});

test('a dropped digit ends the goal at once, and what was entered is not told', async ({
  agent,
  device,
  open,
  server,
}) => {
  server.scripts[UNLOCK] = entering('{{pin}}');
  await open(keypadPage({ pin: '8675', drops: 3, readout: 'digits' }));

  const { name, message } = await failureOf(agent.run(UNLOCK, { vars: { pin: secret('8675') } }));

  expect([name, await tapsOn(device), server.requests.length]).toEqual(['GoalFailedError', 3, 1]);
  expect(message).toContain('The keypad dropped a digit');
  expect((await device.find({ text: '••' })).name).toBe('••');
});

test('a keypad that lacks a key is refused, whether or not the code needs it', async ({
  agent,
  device,
  open,
  server,
}) => {
  server.scripts[UNLOCK] = givingUp('{{pin}}');
  await open(keypadPage({ pin: '1122', lacks: 7 }));

  expect((await failureOf(agent.run(UNLOCK))).message).toContain("Only 9 of the keypad's ten digits have a key");
  expect(await tapsOn(device)).toBe(0);
});

test('a code of another length than the boxes is refused', async ({ agent, open, server }) => {
  server.scripts[UNLOCK] = givingUp('{{pin}}');
  await open(boxesPage({ code: '907153' }));

  expect((await failureOf(agent.run(UNLOCK))).message).toContain('There are 6 boxes');
});

test('a password is not entered on a keypad that asks for something else', async ({ agent, device, open, server }) => {
  server.scripts['Sign in with {{password}}'] = givingUp('{{password}}');
  await open(keypadPage({ pin: '5566' }));

  const { message } = await failureOf(agent.run('Sign in with {{password}}', { vars: { password: secret('5566') } }));

  expect(message).toContain('it is not a password field');
  expect(await tapsOn(device)).toBe(0);
});
