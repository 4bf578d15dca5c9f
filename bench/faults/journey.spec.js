import { test } from 'playwright-mobile-agent';
import { START } from './journey.js';
import { programme } from './programme.js';

/** @param {string} event @param {AbortSignal} [signal] */
function tell(event, signal) {
  const url = `${programme.stage}/test/${test.info().title}/${event}`;
  return fetch(url, { method: 'POST', body: String(process.pid), signal });
}

test.beforeEach(() => tell('begin'));
test.afterEach(() => tell('end'));

for (const { id, goals, mode, moment, flowsDir, keepsWorker, timeouts = {} } of programme.tests) {
  test.describe(() => {
    test.use({
      appReset: goals.includes(START) ? 'clear' : 'none',
      pictures: moment?.place === 'picture' ? 'on' : 'off',
      flowsDir,
      flows: mode === 'replay' ? 'replay' : 'auto',
      // Each run has a model of its own, so that what was learnt of one server does not spare the next its fault.
      model: {
        name: id,
        baseURL: `${programme.stage}/model/${id}/v1`,
        effort: 'low',
        price: { input: 1, output: 4 },
        timeout: timeouts.model,
      },
    });

    test(id, async ({ agent }, testInfo) => {
      const ended = new AbortController();
      tell('expiry', ended.signal).then(
        () => testInfo.setTimeout(1),
        () => {},
      );
      try {
        for (const goal of goals) await agent.run(goal, { timeout: timeouts.goal });
      } catch (error) {
        testInfo.fail(keepsWorker === true && testInfo.status === 'passed');
        throw error;
      } finally {
        ended.abort();
      }
    });
  });
}
