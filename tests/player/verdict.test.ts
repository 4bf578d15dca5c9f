import { expect, test } from './player.js';
import { failed, FAILURE, goal, HEALED, PASS, recorded, run, step } from './records.js';

test('opens on the failing step, with expected beside received and the screen before and after', async ({ open }) => {
  const { verdict, title, failure, phones } = await open({ ...FAILURE, retry: 1 });

  await expect(verdict).toHaveText('Failed buys a mug');
  await expect(title).toHaveText('Tap button "Pay"');
  await expect(failure.getByRole('term')).toHaveText(['Expected', 'Received']);
  await expect(failure.getByRole('definition')).toHaveText([failed.error!.expected!, failed.error!.received!]);
  for (const text of ['Likely cause: the app', 'The button was found and tapped.'])
    await expect(failure.getByText(text)).toBeInViewport();
  await expect(phones).toHaveText(['Before the step', 'At the failure']);
});

test('opens on the last screen when no step is to blame', async ({ open }) => {
  const { title } = await open(run([{ ...failed, error: { ...failed.error!, at: 'The proof does not hold.' } }]));

  await expect(title).toHaveText('The screen at the failure');
});

test('leads back to the failure from any other step', async ({ open, page }) => {
  const { title, failure } = await open(FAILURE, '#step=1');
  await expect(failure).toBeHidden();

  await page.getByRole('button', { name: 'Go to the failure' }).click();

  await expect(title).toHaveText('Tap button "Pay"');
});

test('shows a failure outside any goal, though every goal passed', async ({ open }) => {
  const { verdict, failure, phones } = await open({ ...PASS, outcome: { status: 'failed', error: 'Expected: 13' } });

  await expect(verdict).toContainText('Failed');
  await expect(failure).toContainText('Every goal passed, but the test did not');
  await expect(failure).toContainText('Expected: 13');
  await expect(phones).toHaveText(['The latest picture']);
});

test('does not blame a caught goal for what failed after it', async ({ open }) => {
  const { failure } = await open({ ...FAILURE, outcome: { status: 'failed', error: 'Expected: 13' } });

  await expect(failure.getByRole('heading')).toHaveText('Failed outside any goal');
});

test('knows the error of a goal after a matcher has laid it out anew', async ({ open }) => {
  const error = `expect(agent).toSee(claim) failed\n\nClaim:    ${failed.error!.message.replace('\n\n', '\n')}`;
  const { failure } = await open({ ...FAILURE, outcome: { status: 'failed', error } });

  await expect(failure.getByRole('heading')).toHaveText('Pay for the mug');
});

test('says that a failed goal was caught when its test passed', async ({ open }) => {
  const { verdict, header, outline, failure } = await open({ ...FAILURE, outcome: { status: 'passed' } });
  await expect(verdict).toContainText('Passed');
  await expect(header).toContainText('1 failed and caught');

  await outline.getByRole('button', { name: 'Tap button "Pay"' }).click();

  await expect(failure).toContainText('the test caught that and passed');
});

test('shows a timeout on the goal that it cut short', async ({ open }) => {
  const cut = goal('Wait', { status: 'interrupted', start: 3000, error: { name: 'Error', message: 'aborted' } });
  const outcome = { status: 'timedOut', error: 'Test timeout of 30000ms exceeded.' } as const;
  const { verdict, failure } = await open({ ...run([recorded, cut]), outcome });

  await expect(verdict).toContainText('Timed out');
  await expect(failure.getByRole('heading')).toHaveText('Wait');
  await expect(failure).toContainText(outcome.error);
});

test('opens a healed run on its heal, with the words that differ marked', async ({ open }) => {
  const acceptCommand = 'npx playwright-mobile-agent flows accept results --config mobile.config.ts';
  const { step, goal } = await open({ ...HEALED, acceptCommand });

  await expect(step.getByRole('deletion')).toHaveText('cart');
  await expect(step.getByRole('insertion')).toHaveText('basket');
  await expect(step).not.toContainText('is now');
  await expect(goal).toContainText(acceptCommand);
});

test('does not credit the model with a goal that ended before it was asked, as one with no flow does', async ({
  open,
}) => {
  const error = { name: 'FlowError', message: 'There is no flow for this goal.' };
  const parts = await open(run([recorded, goal('Pay', { status: 'failed', source: 'model', start: 3000, error })]));

  await expect(parts.goal).toContainText('Pay');
  await expect(parts.goal).not.toContainText('By the model');
  await expect(parts.outline.getByText('By the model')).toHaveCount(1);
});

test('gives usage against the limits, and model time beside elapsed time', async ({ open }) => {
  const { header } = await open(PASS);

  await expect(header.getByRole('definition')).toHaveText([
    '3.0 s model 1.8 s',
    '5 of 20',
    '$0.0125 of $0.25',
    '2,500 of 50,000',
  ]);
});

test('does not call a model with no known price free', async ({ open }) => {
  const { header } = await open(run([recorded], { usage: { ...recorded.usage, cost: 0 } }));

  await expect(header).toContainText(/Calls\d+ Costunknown Tokens/);
});

test('plays a record that has none of the optional fields', async ({ open }) => {
  const old = goal('Pay', {
    status: 'failed',
    source: 'healed',
    steps: [step('Tap "Cart"', { heals: ['a tip was in the way'] }), step('Tap "Pay"', { picture: 'mug' })],
    findings: [{ title: 'The screen at the failure', picture: 'cart' }],
    error: { name: 'GoalFailedError', message: 'Nothing happened' },
  });
  const { verdict, failure, outline, header } = await open(run([goal('Start'), old]));

  await expect(verdict).toContainText('Failed');
  await expect(failure).toContainText('Nothing happened');
  await expect(header).toContainText('4.0 s');
  await expect(outline.getByRole('button')).toHaveText([/without a step/, /Cart/, /Pay/, /at the failure/]);
});

test('says that an empty record has nothing to play, and does not call it passed', async ({ open, page }) => {
  const { verdict } = await open(run([]));
  for (const key of ['Space', 'ArrowRight', ']', 'f', 'z']) await page.keyboard.press(key);

  await expect(verdict).toContainText('Empty');
  await expect(page.getByRole('main')).toContainText('nothing to play');
});

test('shows the error of a test that failed before its first goal', async ({ open }) => {
  const { failure } = await open({ ...run([]), outcome: { status: 'failed', error: 'No device' } });

  await expect(failure).toContainText('No device');
});

test('does not call a test passed that test.fail expected to fail, nor alarm when it does fail', async ({ open }) => {
  const { verdict, failure } = await open({ ...PASS, outcome: { status: 'passed', shouldFail: true } });
  await expect(verdict).toHaveText('Failed buys a mug');
  await expect(failure.getByRole('heading')).toHaveText('Expected to fail, but passed');

  await open({ ...FAILURE, outcome: { ...FAILURE.outcome!, shouldFail: true } });

  await expect(verdict).toHaveText('Failed as expected buys a mug');
  await expect(failure.getByRole('heading')).toHaveText('Pay for the mug');
});

test('does not pin a soft assertion on the goal that a later timeout cut short, and shows both', async ({ open }) => {
  const laterErrors = ['Test timeout of 30000ms exceeded.'];
  const cut = goal('Wait', { status: 'interrupted', start: 3000 });
  const outcome = { status: 'timedOut', error: 'Expected: 13', laterErrors } as const;
  const { failure } = await open({ ...run([recorded, cut]), outcome });

  await expect(failure.getByRole('heading')).toHaveText('Failed outside any goal');
  await expect(failure.locator('pre')).toHaveText(['Expected: 13', ...laterErrors]);
});

test('names the tokens that a cost leaves out, and takes a limit that is infinite for none', async ({ open }) => {
  const more = { usage: recorded.usage, limits: { steps: Infinity } };
  const { header, goal } = await open(run([{ ...recorded, unpricedTokens: 1250 }], more));

  for (const part of [header, goal]) await expect(part).toContainText('$0.0125 + 1,250 tokens');
});

test('lists a scripted step once, counts it as no goal, and opens on it when it fails', async ({ open }) => {
  const scripted = (title: string, more = {}) =>
    goal(title, { kind: 'step', source: 'scripted', steps: [step(title, { source: 'scripted' })], ...more });
  const miss = { status: 'failed', error: failed.error, findings: [{ title: 'The screen at the failure' }] };
  const goals = [goal('Start'), scripted('Tap tab "Shop"'), scripted('Tap button "Buy"', miss)];
  const { header, outline, title, failure, goal: card } = await open(run(goals));

  await expect(header).toContainText(/1 goal: 1 replayed.*2 scripted steps/);
  await expect(outline.getByText('Tap tab "Shop"')).toHaveCount(1);
  await expect(title).toHaveText('Tap button "Buy"');
  await expect(failure).toContainText('This step failed');
  await expect(card).toHaveCount(0);
});
