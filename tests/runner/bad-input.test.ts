import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { IMPORTS } from './counter.js';
import { expect, test, type Run } from './project.js';

interface Case {
  tag?: string;
  use?: object;
  call?: string;
  says: string;
}

const CASES: Record<string, Case> = {
  'a budget that is no number': {
    tag: '@budget:abc',
    says: 'The tag @budget:abc needs an amount in dollars, as in @budget:0.25.',
  },
  'a limit of no steps': {
    tag: '@max-steps:0',
    says: 'The tag @max-steps:0 needs a whole number of 1 or more, as in @max-steps:20.',
  },
  'a limit with a unit': { tag: '@max-steps:5s', says: 'The tag @max-steps:5s needs a whole number' },
  'a misspelt tag': { tag: '@max-step:5', says: 'The tag @max-step:5 is not known. Did you mean @max-steps:5?' },
  'a tag in camel case': { tag: '@maxSteps:5', says: 'The tag @maxSteps:5 is not known. Did you mean @max-steps:5?' },
  'an unknown profile': {
    tag: '@profile:carefull',
    use: { profiles: { careful: 'big-model' } },
    says: 'There is no profile "carefull". Did you mean "careful"?',
  },
  'an unknown platform': {
    use: { platform: 'andriod' },
    says: `The option platform is 'andriod', but must be one of 'web', 'android', 'ios'. Did you mean "android"?`,
  },
  'an empty goal': { call: "agent.run(' ')", says: 'The goal is empty. Write it as a sentence' },
  'a var with no value': {
    call: "agent.run('Add the {{product}}')",
    says: "{{product}} has no value. Pass it as { vars: { product: '…' } }.",
  },
  'a goal with no flow and no key': {
    call: "agent.run('Add one')",
    says: 'To record it, set OPENAI_API_KEY (or OPENAI_BASE_URL for a local model), run the test again, and commit the flow.',
  },
};
const SOUND = 'sound input';

let run: Run;
/** The tests that asked for a device. Each has a path of its own on a server that stands where Appium would. */
const askedForDevice = new Set<string>();

test.beforeAll(async ({ createProject }) => {
  const server = createServer(({ url = '' }, response) => {
    askedForDevice.add(decodeURIComponent(url.split('/')[1]!));
    response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const sound = { use: { model: { baseURL: `${origin}/model` } } };
  const specs = Object.entries<Partial<Case>>({ ...CASES, [SOUND]: sound }).map(
    ([title, { tag = [], use, call = "agent.run('Add one')" }]) => `
      test.describe(() => {
        test.use(${JSON.stringify({ ...use, appium: `${origin}/${encodeURIComponent(title)}` })});
        test('${title}', { tag: ${JSON.stringify(tag)} }, async ({ agent }) => {
          test.fail(); // Only spares a new worker.
          await ${call};
        });
      });`,
  );
  const project = await createProject({ files: { 'bad.spec.ts': IMPORTS + specs.join('') } });
  run = await project.run({ key: false }).finally(() => server.close());
});

for (const [title, { call, says }] of Object.entries(CASES)) {
  test(`${title} is a ConfigError that points at the spec and says what to do`, () => {
    const { status, message, error, line } = run.test(title);
    expect(status).toBe('failed');
    expect(message).toMatch(/^ConfigError: /);
    expect(message).toContain(says);
    expect(error?.location).toMatchObject({
      file: expect.stringMatching(/bad\.spec\.ts$/),
      line: line + (call ? 2 : 0),
    });
  });
}

test('only sound input starts a device', () => {
  expect([...askedForDevice]).toEqual([SOUND]);
  expect(run.exitCode).toBe(1);
});
