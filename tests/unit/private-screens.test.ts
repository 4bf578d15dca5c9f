import { execFileSync } from 'node:child_process';
import { expect, test } from '@playwright/test';
import { disclosed, withheld } from '../../src/agent/disclose.js';
import { withoutPastedSecrets } from '../../src/agent/pasted.js';
import { packOptions, unpackOptions } from '../../src/cli/carried.js';
import { parseOptions } from '../../src/core/options.js';
import { secret } from '../../src/core/secret.js';
import { standInFor } from '../../src/core/stand-in.js';
import { wordingOf } from '../../src/core/vars.js';
import { Operator } from '../../src/drive/operator.js';
import { optionsSchema } from '../../src/fixtures/options.js';
import { maskTestError } from '../../src/reporter/test-errors.js';
import { holds } from '../../src/screen/check.js';
import { ScreenMask } from '../../src/screen/mask.js';
import { buildScreen, flatten } from '../../src/screen/screen.js';
import { button, dialog, field, group, screenOf, text } from './screens.js';

const STAND_IN = /^\[#\d{9}\]$/;
const rulesOf = (mask) => parseOptions(optionsSchema.pick({ mask: true }), { mask }, 'The options').mask;
const sourceOf = (...nodes) => ({ size: { width: 390, height: 844 }, nodes: screenOf(...nodes).roots });

function masking(option) {
  const mask = new ScreenMask({ startsClear: true, rules: rulesOf(option) });
  const look = (...nodes) => mask.apply(sourceOf(...nodes));
  const names = (...texts) => look(...texts.map((each) => text(each))).source.nodes.map(({ name }) => name);
  return { mask, look, names, privacy: mask.secrets.privacy };
}

test('a value has the same stand-in whatever was seen before it, and in whichever groups', () => {
  const patterns = [/\d[\d -]{7,}/];
  const [first, second, regrouped] = masking({ patterns }).names('1111 2222', '3333 4444', '1111-2222');

  expect(first).toMatch(STAND_IN);
  expect(second).not.toBe(first);
  expect(regrouped).toBe(first);
  expect(masking({ patterns }).names('3333 4444', '1111 2222')).toEqual([second, first]);
  expect(masking({ patterns, key: secret('heron key 51') }).names('1111 2222')).not.toEqual([first]);
});

test('another process cannot check a guess against a stand-in, unless it has the key', () => {
  const script = `import { standInFor } from '${new URL('../../dist/core/stand-in.js', import.meta.url).href}';
    console.log(JSON.stringify([standInFor('$12'), standInFor('$12', 'heron')]));`;
  const [guessed, keyed] = JSON.parse(String(execFileSync(process.execPath, ['--input-type=module', '-e', script])));

  expect(guessed).not.toBe(standInFor('$12'));
  expect(keyed).toBe(standInFor('$12', 'heron'));
});

test('a sticky or global pattern finds every match each time, and a string matches only itself', () => {
  const used = Object.assign(/\d{8}/gy, { lastIndex: 5 });
  const { names } = masking({ patterns: [used, 'A. Byron'] });

  for (let looks = 0; looks < 2; looks++)
    expect(names('From 11112222 to 33334444', 'A. Byron, AX Byron').map((name) => name.replace(/\d{9}/g, ''))).toEqual([
      'From [#] to [#]',
      '[#], AX Byron',
    ]);
});

test('a pattern that can match nothing at a place masks only what it finds', () => {
  expect(masking({ patterns: [/(?<=No\. )\d*/] }).names('No. none')).toEqual(['No. none']);
});

for (const [mask, problem] of [
  [{ patterns: [/\d*/] }, 'mask.patterns.0 is /\\d*/, but must be a pattern that does not match the empty text'],
  [{ patterns: [''] }, 'text that is not empty'],
  [{ patterns: [12] }, 'must be a RegExp'],
  [{ patterns: ['\\d{8}'] }, 'A string matches just itself'],
  [{ patterns: /\d{8}/ }, 'must be a list'],
  [{ pattern: [] }, 'Did you mean'],
  [{ ids: [''] }, 'mask.ids.0'],
  [{ key: 12 }, 'mask.key is not valid'],
] as const) {
  test(`a bad mask is refused with "${problem}"`, () => expect(() => rulesOf(mask)).toThrow(problem));
}

test('an id hides all that is within it and what is named after it, but not the label of a field', () => {
  const { look } = masking({ ids: ['holder', 'card'] });
  const { source, blanks } = look(
    { ...group(text('Ada Lovelace'), field('Phone', { value: '555 0100' })), id: 'com.bank:id/holder' },
    button('Card Gold', { children: [text('Gold', { id: 'card' })] }),
    text('Gold offers'),
    { role: 'canvas', name: '', id: 'card' },
  );

  const shown = flatten(source.nodes).map(({ name, value }) => [name, value].join('|').replace(/\d{9}/, ''));
  expect(shown).toEqual(['|', '[#]|', 'Phone|[#]', 'Card [#]|', '[#]|', 'Gold offers|', '|']);
  expect(blanks).toHaveLength(6);
});

test('an id does not hide a plain var, whose absence would then be proved', () => {
  const { look, privacy } = masking({ ids: ['holder'] });
  privacy.admit({ name: 'Ada' });

  expect(look(text('Ada', { id: 'holder' })).source.nodes[0].name).toBe('Ada');
});

for (const [option, absent, v, shown, other] of [
  [{ ids: ['own'] }, '{{v}}', 'Bob Smith', 'Paid to Bob Smith', 'Paid to Ada'],
  [{ ids: ['own'] }, 'Overdraft fee', '', 'Overdraft fee $5', 'Interest $5'],
  [{ patterns: [/\$[\d.]+/] }, '{{v}}', 12.5, 'Fee $12.50', 'Fee $2.50'],
  [{ ids: ['own'], patterns: [/\d{4} \d{4}/] }, '{{v}}', '5310 0274', 'To 5310 0274', 'To 7788 1906'],
] as const) {
  test(`a mask over "${shown}" does not prove that ${v || absent} is absent`, () => {
    const { mask, look } = masking(option);
    const goal = { wording: wordingOf('No {{v}}', { v }), vars: { v }, given: {}, options: {} };
    const { wording } = withoutPastedSecrets(goal as never, mask.secrets);
    const isAbsent = (name) =>
      holds({ absent }, { screen: buildScreen(look(text(name, { id: 'own' })).source), wording });

    expect([shown, other].map(isAbsent)).toEqual([false, true]);
  });
}

test('a pattern finds a value in any digits and among marks of direction, and it is the same value', () => {
  const { names, privacy } = masking({ patterns: [/\d{4} \d{4}/, /[\d,]+\.\d\d ₪/] });
  const [latin, arabic, ...amounts] = names('No. 5310 0274', 'No. ٥٣١٠ ٠٢٧٤', '1,234.50 \u200f₪', '١٬٢٣٤٫٥٠ ₪');

  expect(arabic).toBe(latin);
  expect(privacy.reveal(arabic)).toBe('No. ٥٣١٠ ٠٢٧٤');
  expect(amounts).toEqual([expect.stringMatching(STAND_IN), expect.stringMatching(STAND_IN)]);
});

test('a private debt keeps its sign, wherever the locale puts it', () => {
  const { look, privacy } = masking({ ids: ['own'] });
  const debts = ["CHF-1'234.50", '-Rp 1.234,50', '-R 1 234,50', '-Rs. 1,234.50'];
  const screen = buildScreen(look(...debts.map((debt) => text(debt, { id: 'own' }))).source);
  const plain = screen.elements.map(({ name }) => Number(name.slice(2, -1)));

  expect(disclosed({ plain }, { privacy, screen } as never)).toEqual(debts.map(() => -1234.5));
});

test('a value that an id made private stays so as a var', () => {
  const { look, privacy } = masking({ ids: ['holder'] });
  const [{ name }] = look(text('Ada', { id: 'holder' })).source.nodes;

  expect(privacy.admit({ name: 'Ada' })).toEqual({ name });
  expect(look(text('Ada', { id: 'holder' })).source.nodes[0].name).toMatch(STAND_IN);
});

test('an id does not hide the words of a fault', () => {
  const { look } = masking({ ids: ['own'] });
  const { nodes } = look(text('$NaN', { id: 'own' }), text('Paying Ada failed', { id: 'own' })).source;

  expect(nodes.map(({ name }) => name.replace(/\d{9}/, ''))).toEqual(['[#]NaN', '[#] failed']);
});

test('a PIN that lies within an account number does not break its mask', () => {
  const { mask, names, privacy } = masking({ patterns: [/\d{4} \d{4}/] });
  mask.secrets.add({ pin: secret('6120') });
  const [shown] = names('6120 7733');

  expect([shown, privacy.reveal(shown)]).toEqual([expect.stringMatching(STAND_IN), '6120 7733']);
});

test('an error loses a value that was met, in any escaping, and can be masked twice', () => {
  const { mask, look } = masking({ patterns: [/\d{8,}/], ids: ['holder'] });
  look(text('Ada Lovelace', { id: 'holder' }));
  const once = mask.secrets.mask('GET /11112222?name=Ada%20Lovelace');

  expect(once).toMatch(/^GET \/\[#\d{9}\]\?name=\[#\d{9}\]$/);
  expect(mask.secrets.mask(once)).toBe(once);
});

test('a value that comes between a look and the picture is blanked', async () => {
  const screens = [sourceOf(text('Loading')), sourceOf(text('11112222'))];
  const device = {
    look: async () => (screens.length > 1 ? screens.shift() : screens[0]),
    screenshot: async () => Buffer.of(),
  };
  const operator = new Operator(masking({ patterns: [/\d{8}/] }).mask);
  await operator.begin(device as never, new AbortController().signal);

  expect((await operator.picture()).blanks).toHaveLength(1);
});

test('what a dialog dims is blanked and no video is kept, though no value has been seen', () => {
  const { mask, look } = masking({ ids: ['balance'] });

  expect(look(dialog('Rate us', button('Later'))).blanks).not.toEqual([]);
  expect(mask.mayHaveShown).toBe(true);
});

test('a number is disclosed by the locale or in cents, is withheld as text, and must be one number', () => {
  const { look, privacy } = masking({ ids: ['own'] });
  const screen = buildScreen(look(text('1.250 €', { id: 'own' }), text('12 of 40', { id: 'own' })).source);
  const [amount, pair] = screen.elements.map(({ name }) => Number(name.slice(2, -1)));
  const ground = { privacy, screen, locale: 'de-DE' } as never;

  expect(disclosed({ plain: { amount, cents: amount * 100, other: 7 } }, ground)).toEqual({
    amount: 1250,
    cents: 125_000,
    other: 7,
  });
  expect(withheld({ plain: [amount] }, ground)).toEqual([`[#${amount}]`]);
  expect(() => disclosed({ plain: pair }, ground)).toThrow('Read it as a string');
});

test("a failed expect loses a number that was read and a short value, and keeps its diff's counts and its frames", () => {
  const { mask, look, privacy } = masking({ ids: ['own'] });
  const screen = buildScreen(look(text('$1.00', { id: 'own' }), text('Ada', { id: 'own' })).source);
  const [amount, name] = screen.elements.map((element) => element.name);
  disclosed({ plain: Number(amount.slice(2, -1)) }, { privacy, screen, locale: 'en-US' } as never);
  const [head, frame] = ['Error: expect(received).toEqual(expected)\n+ Received  + 1\n', '\n    at a.spec.ts:1:1'];
  const message = `${head}+ [1, 1.5, 21, "A\x1b[7mda\x1b[27m", "Adam"]`;
  const errors = [{ message, stack: message + frame }, { message: 'Step 1 of \x1b[1m2' }];

  for (const error of errors) maskTestError(error, mask.secrets);

  const masked = `${head}+ [${amount}, 1.5, 21, "${name}", "Adam"]`;
  expect(errors).toEqual([{ message: masked, stack: masked + frame }, { message: 'Step 1 of \x1b[1m2' }]);
});

test('the command line gets the patterns, and not the key', () => {
  const written = packOptions({ mask: { patterns: [/ab+/i, 'x.'], ids: ['a'], key: 'plain key' } });

  expect(written).not.toContain('plain key');
  expect(unpackOptions(written)).toEqual({ mask: { patterns: [/ab+/i, 'x.'], ids: ['a'] } });
});
