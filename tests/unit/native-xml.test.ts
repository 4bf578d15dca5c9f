import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { DeviceError } from '../../src/core/errors.js';
import { parseSource } from '../../src/screen/native/index.js';
import { xmlIn } from '../../src/screen/native/saved.js';
import { readXml } from '../../src/screen/native/xml.js';
import { android, label, told } from './native-sources.js';

const XML = `<?xml version='1.0' encoding='UTF-8'?>\n<!-- <a> -->${android(label('Don’t > go', [0, 500, 500, 100]))}`;
const nested = (depth) =>
  `<hierarchy>${'<node bounds="[0,0][9,9]" text="a" clickable="true">'.repeat(depth)}${'</node>'.repeat(depth)}</hierarchy>`;

test('a source is read however it was saved', () => {
  const saved = [
    Buffer.from(`\ufeff${XML}`),
    Buffer.from(`\ufeff${XML}`, 'utf16le'),
    Buffer.from(XML, 'utf16le'),
    Buffer.from(`\ufeff${XML}`, 'utf16le').swap16(),
    Buffer.from(XML.replace('’', '\x92'), 'latin1'),
    Buffer.from(JSON.stringify({ value: XML })),
    Buffer.from(`${XML}UI hierchary dumped to: /dev/tty\n`),
    Buffer.from(XML + XML.replace('go', 'stay')),
  ];
  for (const bytes of saved) expect(told(xmlIn(bytes))).toEqual(['text "Don’t > go"']);
});

test('references are decoded once, in either kind of quotes', () => {
  const { attributes } = readXml(`<a text="&#128247;&#x41;&amp;lt;&constructor;" hint = 'say "hi"'/>`);
  expect(attributes).toEqual({ text: '📷A&lt;&constructor;', hint: 'say "hi"' });
});

test('a source that is cut off anywhere is called truncated', () => {
  for (let end = XML.indexOf('<hierarchy'); end < XML.length; end++)
    expect(() => parseSource(XML.slice(0, end))).toThrow('truncated');
});

test('what is no page source is refused with the reason', () => {
  const reasons = {
    ' ': 'is empty',
    'Error: no devices': 'is not XML: it starts with "Error: no devices"',
    '<html><body/></html>': 'its root is <html>',
    '<hierarchy>\n<a></b></hierarchy>': 'on line 2, </b> closes nothing',
    '<hierarchy><a text=1/></hierarchy>': 'a tag is broken',
    '{"value":{"message":"no session"}}': 'an error from Appium, not a page source: no session',
    '{"value":"<hier': 'as JSON it is truncated',
    'UI hierchary dumped to: /sdcard/window_dump.xml': 'adb exec-out',
    [nested(5000)]: 'nested more than 1,000 levels deep',
    [`<hierarchy>${'<a/>'.repeat(200_000)}</hierarchy>`]: 'more than 200,000 elements',
  };
  for (const [text, reason] of Object.entries(reasons))
    expect(() => parseSource(xmlIn(Buffer.from(text)))).toThrow(reason);
});

test('the deepest source that is allowed is read', () => {
  expect(told(nested(1000))).toEqual(['button "a"']);
});

test('a damaged source gives a screen or a DeviceError', () => {
  fc.assert(
    fc.property(
      fc.nat(XML.length),
      fc.nat(20),
      fc.string({ unit: fc.constantFrom(...'<>/"= &#;-9[]'.split('')) }),
      (at, length, text) => {
        try {
          return Array.isArray(parseSource(XML.slice(0, at) + text + XML.slice(at + length)).nodes);
        } catch (error) {
          return error instanceof DeviceError;
        }
      },
    ),
    { numRuns: 1000, seed: 1 },
  );
});
