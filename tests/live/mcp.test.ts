// The official MCP client on a real session. The command starts live mode itself.
import { findLive } from '../../dist/cli/find-live.js';
import { blocked, done, no, tap, type, yes } from '../doubles/script.js';
import { test } from '../runner/appium.js';
import { expect, type Project } from '../runner/project.js';
import { Description } from '../unit/openapi.js';
import { connectMcp, type Mcp } from './mcp-client.js';
import { Api, SLOW } from './rig.js';

const PASSWORD = 'tr0ub4dor-x9';
const SIGN_IN = 'Sign in with {{password}}';
const BUY = 'Add a mug to the cart';

const row = (name) => `<li>${name} <button onclick="cart.textContent += ' ${name}'">Add</button></li>`;
const html = `<form onsubmit="event.preventDefault(); if (pass.value.length === ${PASSWORD.length}) { shop.hidden = false; this.remove() }">
  <h1>Sign in</h1><input id="pass" type="password" aria-label="Password"><button>Continue</button></form>
  <main id="shop" hidden><h1>Shop</h1><ul>${row('Blue Mug')}${row('Red Mug')}</ul><p id="cart">Cart:</p></main>`;

const shows = (start) => (screen) => (screen.has(start) ? yes(screen.cite(start)) : no());
const scripts = {
  [SIGN_IN]: {
    decision: (screen) =>
      done(type(screen.ref('field "Password"'), '{{password}}'), tap(screen.ref('button "Continue"'))),
    verdict: shows('heading "Shop"'),
  },
  [BUY]: { decision: () => ({ ...blocked('Which mug?'), status: 'unclear' }) },
  [`${BUY}. The answer to "Which mug?" is: The red one`]: {
    decision: (screen) => done(tap(screen.ref('button "Add"', 'text "Red Mug"'))),
    verdict: shows('text "Cart: Red Mug"'),
  },
};

let project: Project;
let mcp: Mcp;
let chat: unknown;

test.describe.configure({ mode: 'serial' });

test.beforeAll(async ({ createProject, appium }) => {
  // What a config prints must not reach the protocol's stream.
  const config = `console.log('Loading'); export default { timeout: 120_000, reporter: 'json', use: { baseURL: process.env.SITE_URL, appium: '${appium}' } };`;
  project = await createProject({ html, scripts, files: { 'playwright.config.ts': config } });
  mcp = await connectMcp(project, { env: { SHOP_PASSWORD: PASSWORD } });
});

test.afterAll(() => mcp.close());

/** Calls on as a coding agent is told to, since on a busy machine any of this can outlast a call. */
async function callToRest(name: string, args: object) {
  let result = await mcp.call(name, args);
  while (result.status === 'saving' || result.text.includes('still starting')) result = await mcp.call(name, args);
  while (result.status === 'queued' || result.status === 'working')
    result = await mcp.call('get_agent_task', { task: result.task });
  return result;
}

test('the first call starts live mode and runs a goal, whose secret no model sees', async () => {
  expect(await findLive(project.dir)).toBeUndefined();
  const result = await callToRest('run_agent_task', { goal: SIGN_IN, secretsFromEnv: { password: 'SHOP_PASSWORD' } });
  expect(result, result.text).toMatchObject({ isError: false, status: 'passed', steps: 2 });
  expect(JSON.stringify([result, project.model.requests, mcp.stderr()])).not.toContain(PASSWORD);
  chat = result.chat;
});

test('a goal in the same chat goes on from that screen, and its question is answered', async () => {
  const asked = await callToRest('run_agent_task', { goal: BUY, chat });
  expect(asked, asked.text).toMatchObject({ untrusted: { card: { kind: 'question', text: 'Which mug?' } } });
  const answered = await callToRest('answer_agent_task', { task: asked.task, text: 'The red one' });
  expect(answered, answered.text).toMatchObject({ status: 'passed', untrusted: { answer: 'Cart: Red Mug' } });
  const { content } = await mcp.call('get_phone_screen');
  expect(content).toContainEqual({ type: 'image', mimeType: 'image/jpeg', data: expect.stringMatching(/^\/9j\//) });
});

test('the chat is saved as a test, which names its secret', async () => {
  const saved = await callToRest('save_as_test', { chat, title: 'buys a mug' });
  expect(saved, saved.text).toMatchObject({ status: 'saved', env: ['TEST_PASSWORD'], flows: { length: 2 } });
  expect(project.read(String(saved.spec))).toBe(saved.code);
  expect(saved.text).not.toContain(PASSWORD);
});

test("the engine's own answers fit the OpenAPI description", async () => {
  const api = Api.in(mcp.stderr())!;
  const description = new Description(await api.get('/api/openapi.json'));
  for (const path of ['overview', 'phones', 'chats', `chats/${String(chat)}`, 'chats/none']) {
    const { status, body: data } = await api.call('GET', `/api/${path}`);
    expect(description.faultsOf(`GET /api/${path}`, { status, type: 'application/json', data })).toEqual([]);
  }
});

test('when the client leaves, live mode stops, and nothing but protocol was printed', async () => {
  const { pid } = (await findLive(project.dir))!;
  await mcp.close();
  await expect(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH')).toPass(SLOW);
  expect(mcp.stderr()).toContain('Loading');
  expect(mcp.faults).toEqual([]);
});

test('the saved test passes with no model', async () => {
  const run = await project.run({ key: false, env: { TEST_PASSWORD: PASSWORD } });
  expect(run.test('buys a mug').status, run.output).toBe('passed');
  expect(run.test('buys a mug').record?.goals.map(({ source }) => source)).toEqual(['replayed', 'replayed']);
});
