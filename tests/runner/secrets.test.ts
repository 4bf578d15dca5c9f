import { done, no, tap, type, yes } from '../doubles/script.js';
import { IMPORTS } from './counter.js';
import { expect, test } from './project.js';
import { htmlData } from './report-data.js';

const PASSWORD = 'plum-Tiger-4711';

/** A careless app: its field is not a password field, and it says back what was typed. */
const APP = `<h1>Sign in</h1><label>Code<input></label><p></p>
<button onclick="const { value } = document.querySelector('input');
  document.querySelector('p').textContent = (value === '${PASSWORD}' ? 'Welcome, ' : 'Wrong: ') + value">Send</button>`;

const SPEC = `${IMPORTS}
test.use({ vars: { code: secret(process.env.CODE) } });

test('passes', async ({ agent }) => {
  console.log(await agent.run('Send {{code}}'));
});

test('fails', async ({ agent }) => {
  await agent.run('Send {{code}}');
  await expect(agent).toSee('a farewell to {{code}}', { timeout: 1 });
});`;

test('a secret reaches its field, and is in no byte of the output, reports, flows or requests', async ({
  createProject,
}) => {
  const project = await createProject({
    html: APP,
    files: { 'a.spec.ts': SPEC },
    config: { reporter: [['html', { open: 'never' }], ['allure-playwright']] },
    scripts: {
      'Send {{code}}': {
        decision: (screen) => done(type(screen.ref('field'), '{{code}}'), tap(screen.ref('button'))),
        verdict: (screen) => yes(screen.cite('text "Welcome')),
      },
      'a farewell to {{code}}': { verdict: (screen) => no(screen.cite('text "Welcome')) },
    },
  });
  const run = await project.run({ env: { CODE: PASSWORD } });
  expect(run.tests, run.output).toMatchObject([{ status: 'passed' }, { status: 'failed' }]);
  expect(run.output).toContain('Welcome, {{code}}');
  expect(project.list('flows')).toHaveLength(1);

  const places = {
    ...Object.fromEntries(project.list().map((file) => [file, project.read(file)])),
    output: run.output,
    requests: JSON.stringify(run.requests.map(({ body }) => body)),
    // These two are encoded in their files.
    attachments: run.tests.flatMap(({ attachments }) => attachments.map(({ body }) => body.toString())).join(),
    html: htmlData(project).join(),
  };
  expect(Object.entries(places).flatMap(([name, text]) => (text.includes(PASSWORD) ? [name] : []))).toEqual([]);
});
