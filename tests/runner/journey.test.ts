import { done, next, tap, yes } from '../doubles/script.js';
import { test } from './appium.js';
import { IMPORTS } from './counter.js';
import { expect } from './project.js';

/** Screens in a row, each with one button that leads to the next. */
const wizard = (...titles) => `<h1 id="t">${titles[0]}</h1><button id="b">Go on</button>
  <script>const titles = ${JSON.stringify(titles)}; b.onclick = () => (t.textContent = titles[titles.indexOf(t.textContent) + 1])</script>`;

const checkOut = {
  decision: (screen) => (screen.has('heading "Thanks"') ? done() : next(tap(screen.ref('button')))),
  verdict: (screen) => yes(screen.cite('heading "Thanks"')),
  rewording: () => ({ reason: 'There is a new screen for a review.', finding: 'journey', matches: [] }),
};

test('under -u the model goes on from where the journey changed, and the route is rewritten', async ({
  createProject,
  appium,
}) => {
  const project = await createProject({
    html: wizard('Cart', 'Address', 'Thanks'),
    files: { 'a.spec.ts': `${IMPORTS}\ntest('orders', ({ agent }) => agent.run('Check out'));` },
    scripts: { 'Check out': checkOut },
    config: { use: { appium, pictures: 'off', actionTimeout: 500 } },
  });
  await project.run();
  const [file] = project.list('flows');
  const recorded = project.read(file);

  project.site.html = wizard('Cart', 'Address', 'Review', 'Thanks');
  expect((await project.run()).output).toContain('run the test with -u');
  expect(project.read(file)).toBe(recorded);

  const { record } = (await project.run({ args: ['-u'] })).test('orders');
  expect(record?.goals).toMatchObject([
    {
      status: 'passed',
      source: 'healed',
      steps: [{ source: 'replayed' }, { source: 'replayed' }, { source: 'model' }],
    },
  ]);
  expect(project.read(file).match(/expect: .*/g)).toEqual(
    ['Address', 'Review', 'Thanks'].map((title) => `expect: { heading: ${title} }`),
  );
  expect((await project.run({ key: false })).exitCode).toBe(0);
});
