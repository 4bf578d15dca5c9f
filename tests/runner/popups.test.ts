import { done, next, no, tap } from '../doubles/script.js';
import { test } from './appium.js';
import { addOne, COUNTER, IMPORTS } from './counter.js';
import { expect, type Project, type Run } from './project.js';

const APP = `${COUNTER}
<dialog aria-label="Half price"><button onclick="this.parentNode.remove(); thank()">Close</button></dialog>
<script>
  const sale = document.querySelector('dialog');
  if (location.search) document.querySelector('button').addEventListener('click', () => sale.showModal());
  function thank() {
    const toast = document.body.appendChild(document.createElement('div'));
    toast.outerHTML = '<div role="status" class="toast" style="position: fixed; bottom: 0">Maybe next time</div>';
    setTimeout(() => document.querySelector('.toast').remove(), 700);
  }
</script>`;

const SPEC = `${IMPORTS}
test('undisturbed', ({ agent }) => agent.run('Add one', { variant: 'a' }));
test('interrupted', async ({ agent, device }) => {
  await agent.whenSeen('a sale', 'Close it');
  await device.openLink('/?sale');
  await agent.run('Add one', { variant: 'b' });
  expect(await agent.sees('a count of nine')).toBe(false);
});`;

let project: Project;
let run: Run;

test.beforeAll(async ({ createProject, appium }) => {
  const close = (screen) => screen.ref('button "Close"');
  project = await createProject({
    html: APP,
    files: { 'a.spec.ts': SPEC },
    scripts: {
      'Add one': {
        ...addOne,
        decision(screen) {
          if (screen.has('dialog')) return next(tap(close(screen), 'interruption'));
          return screen.steps.length ? done() : addOne.decision(screen);
        },
        popup: (screen) => ({ reason: 'It is the sale.', popup: 1, refs: [close(screen)] }),
      },
      'Close it': { decision: (screen) => done(tap(close(screen))) },
      'a count of nine': { verdict: (screen) => no(screen.cite('text "Count')) },
    },
    config: { use: { appium, pictures: 'off' } },
  });
  run = await project.run();
  expect(run.exitCode, run.output).toBe(0);
});

const flowsOf = (slug: string) =>
  project
    .list('flows')
    .filter((file) => file.includes(slug))
    .map((file) => project.read(file));

test("a goal's flow is the same with the popup as without, and the popup's holds nothing of the screen beneath", () => {
  const [one, other] = flowsOf('add-one').map((text) => text.replace(/^variant: .*/m, ''));
  expect(one).toContain('tap:');
  expect(other).toBe(one);
  expect(flowsOf('when-seen')).toEqual([expect.not.stringMatching(/Count|Add|Maybe/)]);
  expect(flowsOf('dismiss-interruptions')).toEqual([]);
});

test("the handler's steps nest where the popup came, and a false answer is no failure", () => {
  const { steps, record } = run.test('interrupted');
  expect(steps?.find(({ title }) => title === 'Add one')?.steps).toMatchObject([
    { title: 'Tap button "Add"' },
    { title: 'When seen: a sale', steps: [{ title: 'Tap button "Close"' }] },
    { title: expect.stringMatching(/^Proof/) },
  ]);
  expect(steps?.at(-1)).toMatchObject({ title: 'Check for: a count of nine' });
  expect(record?.goals).toMatchObject([
    { steps: [{ action: 'tap' }, { popup: 'a sale' }], usage: { steps: 2 } },
    { status: 'passed', output: false, findings: [{ title: expect.stringMatching(/^No\. Proof/) }] },
  ]);
});
