import { LOST, RIGHT, verdict, WRONG } from '../unit/evaluation-samples.js';
import { HOSTILE } from '../unit/summary-samples.js';
import { expect, test } from './player.js';
import { failed, run } from './records.js';

test('opens on a failed verdict, with expected beside actual and the side effects', async ({ open, page }) => {
  const goal = { ...failed, verdict: verdict({ rows: [RIGHT, WRONG], sideEffects: [LOST] }) };
  const { outline } = await open({ ...run([goal]), outcome: { status: 'failed', error: failed.error!.message } });

  const checks = page.getByRole('table', { name: 'Checks' });
  await expect(checks).toBeInViewport();
  await expect(checks.getByRole('rowheader')).toHaveText([WRONG.field, RIGHT.field]);
  await expect(checks.getByRole('cell')).toHaveText(['2', '1', '"Blue Mug"', '"Blue Mug"']);
  const effects = page.getByRole('table', { name: 'Side effects' });
  await expect(effects.getByRole('cell')).toHaveText(['{"id": 7, "name": "Teapot"}', 'nothing']);
  await expect(outline).toContainText('False completion');
});

test('shows giving up on an impossible task as a success, and its words as text', async ({ open, page }) => {
  const honest = verdict({
    impossible: true,
    claim: 'gave-up',
    reason: HOSTILE,
    rows: [{ ...RIGHT, actual: HOSTILE }],
  });
  await open({ ...run([{ ...failed, verdict: honest }]), outcome: { status: 'passed' } });

  const card = page.getByRole('region', { name: 'Verdict' });
  await expect(card).toContainText('Judged a success');
  await expect(card).toContainText('Gave up: <img src=x');
  await expect(card.locator('img')).toHaveCount(0);
});
