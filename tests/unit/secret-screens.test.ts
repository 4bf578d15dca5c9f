import { expect, test } from '@playwright/test';
import { withoutPastedSecrets } from '../../src/agent/pasted.js';
import { parseGoal } from '../../src/agent/goal.js';
import { secret } from '../../src/core/secret.js';
import { Secrets } from '../../src/core/secrets.js';
import { wordingOf } from '../../src/core/vars.js';
import { entrust } from '../../src/drive/entrust.js';
import { Operator } from '../../src/drive/operator.js';
import { ScreenMask } from '../../src/screen/mask.js';
import { buildScreen } from '../../src/screen/screen.js';

const size = { width: 400, height: 800 };
const KEY = 'lynx-8842-fern';
const node = (role, name, more = {}) => ({ role, name, ...more });
/** Each on a line of its own, unless it has bounds. */
const sourceOf = (nodes, more = {}) => ({
  size,
  nodes: nodes.map((each, at) => ({ bounds: { x: 10, y: 50 * at, width: 300, height: 30 }, ...each })),
  ...more,
});
const inRow = (nodes) => nodes.map((each, at) => ({ ...each, bounds: { x: 40 * at, y: 700, width: 30, height: 30 } }));
const covers = (blanks, [px, py]) =>
  blanks.some(({ x, y, width, height }) => px >= x && px < x + width && py >= y && py < y + height);

function masking(value, { startsClear = true } = {}) {
  const mask = new ScreenMask({ startsClear });
  const key = secret(value);
  mask.secrets.add({ key });
  const look = (nodes, more) => mask.apply(sourceOf(nodes, more));
  return {
    mask,
    look,
    texts: (nodes) => look(nodes).source.nodes.map((each) => each.value ?? each.name),
    type: (nodes = [node('field', 'Key')]) => {
      const screen = buildScreen(sourceOf(nodes));
      mask.noteTyping(screen.elements[0], [key], screen);
    },
  };
}

test.describe('an ordinary word', () => {
  const own = [node('field', 'password', { id: 'password' }), node('link', 'Forgot password?')];

  test('stays in what a cleared app said before anything was typed, and is masked where it is echoed', () => {
    const { mask, look, texts, type } = masking('password');
    look([...own, node('text', 'password')]);
    type();
    expect(look(own)).toMatchObject({ source: { nodes: own }, blanks: [] });
    const echoes = [node('text', 'You typed PASSWORD'), node('text', 'password'), { ...own[0], value: 'password' }];
    expect(texts(echoes)).toEqual(['You typed {{key}}', '{{key}}', '{{key}}']);
    expect(mask.secrets.mask('Saw link "Forgot password?", sent password')).toBe(
      'Saw link "Forgot password?", sent {{key}}',
    );
  });

  test('is masked from the start in an app that has kept its data', () => {
    const { texts } = masking('quokka', { startsClear: false });
    expect(texts([node('text', 'Saved: quokka')])).toEqual(['Saved: {{key}}']);
  });

  test('is masked in an app that may know its user by now', () => {
    const { mask, texts } = masking('quokka');
    mask.setAnonymous(false);
    const screen = [node('text', 'Saved: quokka'), node('field', 'Your quokka', { secure: true })];
    expect(texts(screen)).toEqual(['Saved: {{key}}', 'Your quokka']);
  });
});

test('a secret that is no ordinary word is masked even before it is typed: in a hint, an option and an id', () => {
  const { source, blanks } = masking(KEY).look([
    node('field', 'Key', { hint: KEY }),
    node('picker', 'Keys', { id: `row_${KEY.replaceAll('-', '_')}`, options: [KEY] }),
  ]);
  expect(source.nodes).toMatchObject([{ hint: '{{key}}' }, { id: undefined, options: ['{{key}}'] }]);
  expect(covers(blanks, [20, 10])).toBe(true);
});

test('a secret is masked where it runs over several texts or boxes, but a keypad and a list are not', () => {
  expect(masking(KEY).texts([node('text', 'Key: lyn'), node('text', 'x-8842'), node('text', 'fern.')])).toEqual([
    'Key: {{key}}',
    '{{key}}',
    '{{key}}.',
  ]);
  const { texts, type } = masking('1234');
  const digits = ['1', '2', '3', '4'];
  type();
  expect(texts(inRow(digits.map((value) => node('field', '', { value }))))).toEqual(digits.map(() => '{{key}}'));
  expect(texts(inRow(digits.map((digit) => node('button', digit))))).toEqual(digits);
  expect(texts(digits.map((digit) => node('text', digit)))).toEqual(digits);
});

test('what a field has kept of a secret is masked, and so is the last character of a password', () => {
  const { look, texts, type } = masking(KEY);
  const [plain, secure] = [node('field', 'Key'), node('field', 'Word', { secure: true })];
  type([plain]);
  type([secure]);
  expect(
    texts([{ ...plain, value: '8842' }, { ...secure, value: '•••n' }, node('field', 'Count', { value: '8' })]),
  ).toEqual(['{{key}}(part)', '••••', '8']);
  const { blanks } = look([{ ...secure, value: '••••' }], { keyboard: { x: 0, y: 500, width: 400, height: 300 } });
  expect(
    [
      [20, 10],
      [20, 510],
      [20, 300],
    ].map((point) => covers(blanks, point)),
  ).toEqual([true, true, false]);
});

test('a secret that a dialog or a spinner only dims stays blanked', () => {
  const { look } = masking(KEY);
  look([node('text', KEY)]);
  const { blanks } = look([node('dialog', 'Sure?', { bounds: { x: 50, y: 300, width: 300, height: 200 } })]);
  expect([covers(blanks, [20, 10]), covers(blanks, [200, 400])]).toEqual([true, false]);
  expect(covers(look([node('spinner', '')]).blanks, [20, 10])).toBe(true);
});

test.describe('a picture', () => {
  const at = (y) => [node('text', KEY, { bounds: { x: 10, y, width: 300, height: 30 } })];

  /** Each screenshot moves the app on to its next screen. */
  async function pictureOf(screens, between = async () => {}) {
    const { mask, type } = masking(KEY);
    const device = {
      look: async () => sourceOf(screens[0]),
      screenshot: async () => screens.splice(0, Math.min(1, screens.length - 1)),
    };
    const operator = new Operator(mask);
    type();
    await operator.begin(device, new AbortController().signal);
    await between(operator);
    return (await operator.picture()).blanks;
  }

  test('is blanked where a secret has come since the look', async () => {
    expect(covers(await pictureOf([[], at(400)]), [20, 410])).toBe(true);
  });

  test('is blanked where a failed action has moved the secret to', async () => {
    const screens = [at(100), at(400)];
    const blanks = await pictureOf(screens, (operator) => operator.send(async () => screens.shift()));
    expect([covers(blanks, [20, 410]), covers(blanks, [20, 110])]).toEqual([true, false]);
  });

  test('is all blank while a secret keeps moving', async () => {
    expect(covers(await pictureOf([100, 200, 300, 400].map(at)), [399, 799])).toBe(true);
  });
});

test.describe('typing', () => {
  const FORM = [
    node('field', 'Search'),
    node('field', 'Email'),
    node('field', 'Comment'),
    node('field', 'Card number'),
    node('field', 'Kennwort', { secure: true }),
  ];
  const vars = {
    password: secret(KEY),
    card: secret('6011000990139424'),
    user: secret('ada-7@example.com'),
    email: 'a@b.c',
  };

  function typing(sentence, [text, label], { inFront = 'https://shop.test', ...more } = {}) {
    const operator = new Operator(new ScreenMask());
    operator.screen = buildScreen(sourceOf(FORM));
    operator.apps = { underTest: 'https://shop.test', atStart: 'https://start.test', inFront };
    const named = Object.fromEntries(Object.entries(vars).filter(([name]) => sentence.includes(`{{${name}}}`)));
    const on = operator.screen.elements.find(({ name }) => name === label);
    const action = on ? { do: 'type', on, text } : { do: 'open', address: text };
    return () => entrust(operator, action, { vars: named, wording: wordingOf(sentence, named), ...more }).text;
  }

  test('gives a secret to the field that the goal is about', () => {
    expect(typing('Sign in with {{password}}', ['{{password}}', 'Kennwort'])()).toBe(KEY);
    expect(typing('Put {{password}} in the comment', ['{{password}}', 'Comment'])()).toBe(KEY);
    expect(typing('Search for {{card}}', ['{{card}}', 'Search'])()).toContain('6011');
    expect(typing('Pay with {{card}}', ['{{card}}', 'Card number'])()).toContain('6011');
    expect(typing('Sign in as {{user}}', ['{{user}}', 'Email'])()).toContain('ada');
    expect(typing('Sign in with {{password}}', ['{{password}}', 'Comment'], { isReplayed: true })()).toBe(KEY);
  });

  test('keeps it from a search box, another field, a link, and a goal that does not name it', () => {
    expect(typing('Sign in as {{user}}', ['{{user}}', 'Search'])).toThrow('it is a search box');
    expect(typing('Use email {{email}} and {{password}}', ['x {{password}}', 'Email'])).toThrow('not a password field');
    expect(typing('Pay with {{card}}', ['{{card}}', 'Comment'])).toThrow('the field for it is "Card number"');
    expect(typing('Sign in with {{password}}', ['/?p={{password}}'])).toThrow('not put in a link');
    expect(typing('Sign in', ['{{password}}', 'Kennwort'])()).toBe('{{password}}');
  });

  test('keeps it from another app, unless the goal began there, is locked to it or names it', () => {
    const into = (inFront, sentence = 'Sign in with {{password}}', more = {}) =>
      typing(sentence, ['{{password}}', 'Kennwort'], { inFront, ...more });
    expect(into('https://id.test')).toThrow('not the app under test');
    expect(into('https://id.test', undefined, { isReplayed: true })).toThrow('not the app under test');
    expect(into('https://id.test', 'Sign in at my-id.test with {{password}}')).toThrow('not the app under test');
    expect(into('https://id.test', 'Sign in with {{password}} at https://id.test/login.')()).toBe(KEY);
    expect(into('https://id.test', undefined, { lock: 'https://id.test' })()).toBe(KEY);
    expect(into('https://start.test')()).toBe(KEY);
  });
});

test("a secret's value is refused in a sentence, masked in advice, and makes a secret of a var", () => {
  const goalOf = (sentence, options) =>
    withoutPastedSecrets(
      parseGoal({ kind: 'run', sentence, options }, { vars: { key: secret(KEY) }, lockApp: false }),
      new Secrets({ startsClear: true }),
    );
  expect(() => goalOf(`Enter ${KEY}`)).toThrow('The goal holds the value of a secret');
  expect(() => goalOf('Look', { output: `like ${KEY}` })).toThrow('The output holds');
  expect(goalOf('Enter {{note}}', { vars: { note: `My ${KEY}` }, instructions: `Use ${KEY}` })).toMatchObject({
    wording: { vars: { note: '{{note}}' } },
    options: { instructions: 'Use {{key}}' },
  });
});
