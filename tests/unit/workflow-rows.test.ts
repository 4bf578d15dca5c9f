import path from 'node:path';
import { expect, test } from '@playwright/test';
import { readRows } from '../../dist/tasks/workflow/rows/index.js';
import { folderOf } from './task-folders.js';

type Options = { name?: string; decimal?: ','; text?: string[] };

const rowsOf = (content: string | Buffer, { name = 'rows.csv', ...options }: Options = {}) =>
  readRows({ path: path.join(folderOf({ [name]: content }), name), ...options }).map(({ values }) => values);

const CLEAN = 'product,Unit price,zip\n"Café, €",1234.50,01234\nMug,9,10115\n';
const GERMAN = 'product;Unit price;zip\nCafé, €;1.234,50;01234\nMug;9;10115\n';
const ROWS = [
  { product: 'Café, €', Unit_price: 1234.5, zip: '01234' },
  { product: 'Mug', Unit_price: 9, zip: '10115' },
];

for (const [form, content] of Object.entries({
  'a clean file': CLEAN,
  'a BOM and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
  'UTF-16 with tabs': Buffer.from(`\ufeff${GERMAN.replaceAll(';', '\t')}`, 'utf16le'),
  'Windows-1252': Buffer.from(CLEAN.replace('€', '\x80'), 'latin1'),
  'semicolons and decimal commas': GERMAN,
  'sep=': `sep=;\n${GERMAN}`,
  'blank rows': `\n${CLEAN.replaceAll('\n', '\n,,\n\n')}`,
  'a title': `Prices, spring\n\n${GERMAN}`,
  'a padded title': `Prices,,\n,,\n${CLEAN}`,
  "Excel's guard of zeros": CLEAN.replace('01234', '="01234"'),
  'spaces after commas': 'product, Unit price, zip\n"Café, €" , "1,234.50", 01234\nMug, 9, 10115',
})) {
  test(`CSV with ${form} gives the same rows`, () => expect(rowsOf(content)).toEqual(ROWS));
}

test('JSON gives them too, bare or within an object', () => {
  for (const data of [ROWS, { count: 2, items: ROWS }])
    expect(rowsOf(`\ufeff${JSON.stringify(data)}`, { name: 'rows.json' })).toEqual(ROWS);
});

test('codes that look like numbers stay text, and so does a column that is named', () => {
  const csv = 'card,phone,host,version\n4111111111111111,555 123 456,192.168.100.200,1.10\n';
  expect(rowsOf(csv, { text: ['version'] })).toEqual([
    { card: '4111111111111111', phone: '555 123 456', host: '192.168.100.200', version: '1.10' },
  ]);
});

test('a number that can be read two ways is refused until its decimal mark is named', () => {
  expect(() => rowsOf('a;b\nx;1.234\n')).toThrow(/rows.csv:2: 1.234 may be 1.234 or 1234. Name the decimal mark/);
  expect(rowsOf('a;b\nx;1.234\n', { decimal: ',' })).toEqual([{ a: 'x', b: 1234 }]);
});

test('one column may hold commas', () => {
  expect(rowsOf('price\n12,50\n9,00\n')).toEqual([{ price: 12.5 }, { price: 9 }]);
});

for (const [name, content, message] of [
  ['a.csv', 'a,b\n1,2\nx,y,z\n', /a.csv:3: The row has 3 cells.*Put quotes/],
  ['a.csv', 'a,b\n1,2\nTotal\n', /a.csv:3: The row has 1 cell/],
  ['a.csv', 'a,b\n1,2\n"x,y\n', /a.csv:3: Quote Not Closed/],
  ['a.csv', 'a,a\n1,2\n', /a.csv:1: Two columns are named "a"/],
  ['a.csv', 'Mug,12\nPlate,9\n', /a.csv:1: .*Add a header/],
  ['a.csv', Buffer.from([0x61, 10, 0xcc, 0xee, 0xf1, 0xea, 0xe2, 0xe0]), /a.csv:2: The file is not UTF-8/],
  ['a.csv', 'a,b\nx,1\ny,2\nTotal,3\n', /a.csv:4: .*row of totals/],
  ['a.csv', 'a,b\n,kg\ny,2\n', /a.csv:2: .*row of units/],
  ['a.csv', 'a,b\nx,4.11111E+15\n', /a.csv:2: .*cut digits off/],
  ['a.json', '[\n{"a": 1},\n{"a": NaN}\n]', /a.json:3: The JSON cannot be read/],
  ['a.xlsx', 'PK', /Save it as CSV/],
  ['a.json', '[\n{"a": 1,}\n]', /a.json:2: The JSON cannot be read/],
  ['a.json', '[{"id": 12345678901234567890}]', /too many digits/],
  ['a.json', '["a"]', /Row 1 is not an object/],
] as const) {
  test(`${name} with ${JSON.stringify(String(content))} is refused`, () => {
    expect(() => rowsOf(content, { name })).toThrow(message);
  });
}
