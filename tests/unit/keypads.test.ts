import { expect, test } from '@playwright/test';
import { secret } from '../../src/core/secret.js';
import { wordingOf } from '../../src/core/vars.js';
import { entrust } from '../../src/drive/entrust.js';
import { Operator } from '../../src/drive/operator.js';
import { marksOf } from '../../src/drive/perform.js';
import { landmarksOf } from '../../src/flows/start.js';
import { findKeypad } from '../../src/screen/keypad.js';
import { ScreenMask } from '../../src/screen/mask.js';
import { countsIn, digitsTaken } from '../../src/screen/progress.js';
import { button, heading, screenOf, text, wording } from './screens.js';

const DIGITS = Array.from('1234567890');
const ENTER = { do: 'enterCode', text: '{{pin}}' } as const;
const keys = (labels, make = button) =>
  labels.map((label, at) =>
    make(label, { bounds: { x: 100 * (at % 3), y: 400 + 60 * Math.floor(at / 3), width: 90, height: 50 } }),
  );
const sourceOf = ({ size, roots }) => ({ size, nodes: roots });

for (const label of ['2 ABC', '2ABC', '2, A B C', 'Digit 2', '٢', '۲', '２']) {
  test(`"${label}" is the key for 2`, () => {
    const { elements } = screenOf(text('2'), ...keys(DIGITS.with(1, label)));
    expect(findKeypad(elements).keys.get('2')).toBe(elements[2]);
  });
}

test('a numbered list is no keypad, and neither is a scale in one line', () => {
  const inLine = DIGITS.map((digit, at) => button(digit, { bounds: { x: 35 * at, y: 0, width: 30, height: 30 } }));
  for (const nodes of [DIGITS.map((digit) => button(`Item ${digit}`)), inLine])
    expect(findKeypad(screenOf(...nodes).elements)).toBeUndefined();
});

test('the mark is the whole keypad, with no point', () => {
  expect(marksOf(ENTER, screenOf(heading('PIN'), ...keys(DIGITS)))).toEqual({
    boxes: [{ x: 0, y: 400, width: 290, height: 230 }],
    path: [],
  });
});

test('a start does not go by the keys', () => {
  const screen = screenOf(heading('PIN'), ...keys(DIGITS.map((digit) => `${digit} ABC`)), button('Forgot it'));
  expect(landmarksOf(screen, wording('Unlock')).map(({ name }) => name)).toEqual(['PIN', 'Forgot it']);
});

test('keys that spell the secret are not masked, and a readout is only until its keypad goes', () => {
  const mask = new ScreenMask({ startsClear: true });
  const pin = secret('123');
  mask.secrets.add({ pin });
  mask.noteKeying([pin]);
  const names = (...nodes) => mask.apply(sourceOf(screenOf(...nodes))).source.nodes.map(({ name }) => name);

  expect(names(text('•2'), ...keys(DIGITS, text))).toEqual(['••', ...DIGITS]);
  names(heading('Wallet'));
  expect(names(text('25'), ...keys(DIGITS, text))).toEqual(['25', ...DIGITS]);
});

test('a keypad in another app gets no secret', () => {
  const vars = { pin: secret('8264') };
  const operator = new Operator(new ScreenMask());
  operator.screen = screenOf(heading('Enter your PIN'), ...keys(DIGITS));
  operator.apps = { underTest: 'com.bank', atStart: 'com.bank', inFront: 'com.dialer' };
  const sender = { vars, wording: wordingOf('Unlock with {{pin}}', vars), lock: undefined, isReplayed: true };

  expect(() => entrust(operator, ENTER, sender)).toThrow('is not typed into com.dialer');
});

for (const [start, now, taken] of [
  ['○○○○', '●●○○', 2],
  ['0 digits entered', '1 digit entered', 1],
  ['Digit ١ of ٤', 'Digit ٣ of ٤', 2],
  ['Resend in 29 s', 'Resend in 28 s', undefined],
  ['It is 9:41', 'It is 9:42', undefined],
] as const) {
  test(`"${start}" and then "${now}" count as ${taken ?? 'no'} digits`, () => {
    expect(digitsTaken(countsIn([start]), countsIn([now]), 2)).toBe(taken);
  });
}
