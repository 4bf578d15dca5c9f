import { loadWorkflows } from 'playwright-mobile-agent';
import { Meter } from '../../src/agent/meter.js';
import { Memory } from '../../src/agent/memory.js';
import { Models } from '../../src/agent/models.js';
import { secret } from '../../src/core/secret.js';
import { withGoal } from '../../src/live/several/amend.js';
import { checkOutline } from '../../src/live/several/check.js';
import { furtherPhones } from '../../src/live/several/named.js';
import { definitionOf, outlineOf, phonesAtWork } from '../../src/live/several/plan.js';
import { drawUp } from '../../src/live/several/planner.js';
import { cardOf } from '../../src/live/several/present.js';
import { ScreenMask } from '../../src/screen/mask.js';
import { expect, failureOf, test } from './model.js';
import { folderOf } from './task-folders.js';

const phones = ['Chrome', 'Chrome 2'];
const send = {
  name: 'send',
  phone: 'Chrome',
  goal: 'Send a gift',
  gives: { var: 'code', what: 'its code' },
  after: [],
};
const redeem = { name: 'redeem', phone: 'Chrome 2', goal: 'Redeem {{code}}', gives: null, after: ['send'] };
const outline = (...steps) => ({ title: 'Gift', steps });
const gift = outline(send, redeem);

test.describe('the phones of a goal', () => {
  const names = ['Chrome', 'Chrome 2', 'pixel', 'pixel-8', 'b', 'lobby'];
  const pool = names.map((name) => ({ name, viewOnly: name === 'lobby' }));

  for (const [own, goal, further] of [
    ['Chrome', 'Send a gift, and redeem it on chrome 2.', ['Chrome 2']],
    ['Chrome 2', 'Open the cart on Chrome 2', []],
    ['Chrome 2', 'Send it from Chrome 2 to Chrome', ['Chrome']],
    ['Chrome', 'Redeem it on "Chrome 2"', ['Chrome 2']],
    ['Chrome', '在Chrome 2上兑换', ['Chrome 2']],
    ['Chrome', 'Call pixel-8', ['pixel-8']],
    ['Chrome', 'Open Chrome 20, a pixelated page, pixel-art and pixel@example.com', []],
    ['Chrome', 'Search for "a pixel case" as {{pixel}}', []],
    ['Chrome', 'Choose plan b', []],
    ['Chrome', 'Answer on phone B', ['b']],
  ] as const) {
    test(`on ${own}, "${goal}" names ${further.join() || 'no other'}`, () => {
      expect(furtherPhones({ goal }, own, pool)).toEqual(further);
    });
  }

  test("are the request's where it gives them, each once and without the chat's own", () => {
    expect(furtherPhones({ goal: 'Call pixel', phones: ['b', 'Chrome', 'b'] }, 'Chrome', pool)).toEqual(['b']);
    expect(furtherPhones({ goal: 'Call pixel', phones: [] }, 'Chrome', pool)).toEqual([]);
  });

  for (const [request, message] of [
    [{ goal: 'Call', phones: ['pixle'] }, 'There is no phone "pixle". Did you mean "pixel"?'],
    [{ goal: 'Call', phones: ['lobby'] }, 'The phone "lobby" is view-only'],
    [{ goal: 'Answer on lobby' }, 'The phone "lobby" is view-only'],
  ] as [{ goal: string; phones?: string[] }, string][]) {
    test(`${JSON.stringify(request)} is refused`, () => {
      expect(() => furtherPhones(request, 'Chrome', pool)).toThrow(
        expect.objectContaining({
          kind: 'invalid',
          field: request.phones ? 'phones' : 'goal',
          message: expect.stringContaining(message),
        }),
      );
    });
  }
});

test.describe('an outline', () => {
  const check = (...steps) => checkOutline(outline(...steps), { phones, vars: ['password'] });

  test("becomes a workflow in which the chat's phone has the test's own agent", () => {
    expect(check(send, redeem)).toEqual({
      value: {
        name: 'Gift',
        steps: [
          { name: 'send', goal: 'Send a gift', output: 'its code', outputVariable: 'code' },
          { name: 'redeem', agent: 'Chrome 2', goal: 'Redeem {{code}}', dependsOn: ['send'] },
        ],
      },
    });
  });

  test('adds no value to a goal that only waits for its step', () => {
    expect(definitionOf(outline(send, { ...redeem, goal: 'Open the gifts' }), phones).steps[1].context).toBe(false);
  });

  test('keeps a phone called "main" apart from the test\'s own agent', () => {
    const given = outline(send, { ...redeem, phone: 'main' });
    const plan = { definition: definitionOf(given, ['Chrome', 'main']), phones: ['Chrome', 'main'] };
    expect(plan.definition.steps.map(({ agent }) => agent)).toEqual([undefined, 'main2']);
    expect(phonesAtWork(plan)).toEqual(['Chrome', 'main']);
    expect(outlineOf(plan)).toEqual(given);
  });

  for (const [fault, steps, problem] of [
    ['another phone', [send, { ...redeem, phone: 'pixel' }], '"pixel" is not among the phones'],
    ['a var that nothing gives', [{ ...redeem, after: [] }], '{{code}} has no value. Use only the vars'],
    ['a value that comes too late', [{ ...redeem, after: [] }, send], 'has not run by then'],
    ['a part of a text', [send, { ...redeem, goal: 'Redeem {{code.id}}' }], '{{code}} is one text'],
    ['a wait for no step', [send, { ...redeem, after: ['sned'] }], 'There is no step named "sned"'],
    ['a cycle', [{ ...send, after: ['redeem'] }, redeem], 'The steps form a cycle'],
    ['a wait for a later step', [redeem, send], '"redeem" waits for "send", so list it after'],
    ['two steps of one name', [send, { ...redeem, name: 'send', after: [] }], 'is named "send" too'],
    ['two values in one var', [send, { ...redeem, gives: send.gives }], '{{code}} has a value already'],
    ['a value in place of a secret', [{ ...send, gives: { var: 'password', what: 'it' } }], 'has a value already'],
    ['a step that hides a var', [{ ...send, name: 'password' }], 'The step "password" has the name of a var'],
    ['a var with a space', [{ ...send, gives: { var: 'gift code', what: 'it' } }], 'outputVariable'],
    ['an empty goal', [{ ...send, goal: ' ' }], 'goal'],
  ] as const) {
    test(`is refused for ${fault}`, () => {
      expect(check(...steps)).toEqual({ problem: expect.stringContaining(problem) });
    });
  }
});

test.describe('the planner', () => {
  const wish = {
    goal: { sentence: 'Send a gift, and redeem it on Chrome 2', vars: {} },
    phones,
    files: [],
    earlier: [],
  };
  const meansOf = ({ settings }, more = {}) => ({
    models: new Models({ model: settings, profiles: {}, profile: undefined }),
    vars: {},
    memory: new Memory(),
    mask: new ScreenMask(),
    lockApp: false,
    signal: new AbortController().signal,
    mode: 'auto' as const,
    account: new Meter({}),
    ...more,
  });

  test('tells the model of a fault, and pays for both calls', async ({ serve }) => {
    const server = await serve(({ number }) => ({ json: number === 1 ? outline(redeem) : gift }));
    const means = meansOf(server);
    expect(await drawUp(wish, means)).toEqual(definitionOf(gift, phones));
    expect(server.requests[1].text).toMatch(/refused: .*\n.*There is no step named "send"/);
    expect(means.account.usage.calls).toBe(2);
  });

  test('gives up after three faulty plans', async ({ serve }) => {
    const server = await serve(() => ({ json: outline(redeem) }));
    const error = await failureOf(drawUp(wish, meansOf(server)));
    expect(error).toMatchObject({ name: 'ModelError', message: expect.stringContaining('made no plan that can run') });
    expect(server.requests).toHaveLength(3);
  });

  test('takes nothing from the model but goals and their wiring', async ({ serve }) => {
    const extra = { handler: 'pay', inputFile: 'rows.csv', outputFile: 'out.json', files: ['a.txt'] };
    const server = await serve(() => ({ json: { ...outline({ ...send, ...extra }, redeem), vars: { a: 1 } } }));
    expect(await drawUp(wish, meansOf(server))).toEqual(definitionOf(gift, phones));
  });

  test('shows the model a secret only by its name, and refuses a goal that spells one out', async ({ serve }) => {
    const server = await serve(() => ({ json: gift }));
    const means = meansOf(server, { vars: { pin: secret('planner-pin-5521') } });
    const vars = { password: secret('planner-pass-7731') };
    await drawUp({ ...wish, goal: { sentence: 'Sign in on both with {{password}}', vars } }, means);
    const pasted = drawUp({ ...wish, goal: { sentence: 'Sign in on both with planner-pass-7731', vars } }, means);
    await expect(pasted).rejects.toThrow('The goal holds the value of a secret');
    expect(server.requests.map(({ text }) => text)).toEqual([
      expect.stringMatching(/{{password}} is a secret[^]*{{pin}}/),
    ]);
    expect(JSON.stringify(server.requests[0].body)).not.toMatch(/7731|5521/);
  });

  for (const [cause, more, message] of [
    ['the budget is too small', { account: new Meter({ tokens: { value: 100 } }) }, 'so it was not sent'],
    ["flows is 'replay'", { mode: 'replay' }, 'needs a model to plan it'],
  ] as const) {
    test(`calls no model when ${cause}`, async ({ serve }) => {
      const server = await serve(() => ({ json: gift }));
      await expect(drawUp(wish, meansOf(server, more))).rejects.toThrow(message);
      expect(server.requests).toEqual([]);
    });
  }
});

test("a card's YAML is a workflow file, which only names a secret", () => {
  const signIn = { ...send, goal: 'Sign in as {{email}} with {{password}}, and send a gift' };
  const definition = definitionOf(outline(signIn, redeem), phones);
  const values = { vars: { email: 'ada@example.com' }, secrets: ['password'] };
  const card = cardOf({ kind: 'workflow', sentence: '', phones, definition, ...values }, (text) => text);
  expect(card.steps[0].goal).toBe('Sign in as ada@example.com with {{password}}, and send a gift');
  expect(loadWorkflows(folderOf({ 'gift.yaml': card.yaml })).get('Gift')).toMatchObject({
    tags: ['@devices:2'],
    vars: values.vars,
    needs: ['password'],
  });
});

test('two steps that are each given a {{password}} keep their own', () => {
  const [first, second] = [secret('first-phone-pass'), secret('second-phone-pass')];
  const planned = { definition: definitionOf(gift, phones), vars: {} };
  const once = withGoal(planned, 'send', { sentence: 'Send a gift. Use {{password}}', vars: { password: first } });
  const { definition, vars } = withGoal(once, 'redeem', {
    sentence: 'Redeem {{code}}. Use {{password}}',
    vars: { code: 'G-1', password: second },
  });
  expect(Object.keys(vars)).toEqual(['password', 'password2']);
  expect(vars.password2).toBe(second);
  expect(definition.steps.map((step) => [step.goal, step.vars])).toEqual([
    ['Send a gift. Use {{password}}', undefined],
    ['Redeem {{code}}. Use {{password}}', { password: '{{password2}}' }],
  ]);
});
