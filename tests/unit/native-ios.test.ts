import { expect, test } from '@playwright/test';
import { parseSource } from '../../src/screen/native/index.js';
import { element, ios, iosApp, iosWindow, named, PHONE, screenOf, scrollOf, told, words } from './native-sources.js';

const LINE = [0, 300, 400, 40];
const button = (label, box, rest = {}) => element('Button', box, { label, ...rest });
const cell = (name, y, rest = {}) => element('Cell', [0, y, 400, 100], rest, words(name, [0, y, 200, 40], rest));
const bar = (title, y = 40) =>
  element('NavigationBar', [0, y, 400, 60], { name: title }, words(title, [150, y, 100, 40]));
const scrollBar = (value, pages) =>
  element('Other', [370, 0, 30, 800], { label: `Vertical scroll bar, ${pages} pages`, value });
const cells = (from, to) => Array.from({ length: to - from }, (_, at) => cell(`Row ${from + at}`, (from + at) * 100));

test('a placeholder is never a value, and a password is always bullets', () => {
  const empty = element('TextField', LINE, { name: 'email', value: 'Email', placeholderValue: 'Email' });
  expect(screenOf(ios(empty)).elements).toMatchObject([{ role: 'field', value: '', hint: 'Email', id: 'email' }]);
  expect(told(ios(element('SecureTextField', LINE, { label: 'PIN', value: '••3' })))).toEqual([
    'field "PIN" (value "•••", password)',
  ]);
});

test('a table gives headings and rows, without arrows or repeated labels', () => {
  const arrow = button('chevron', [380, 210, 12, 14], { enabled: false });
  const general = element(
    'Cell',
    [0, 200, 400, 40],
    { label: 'Mug, $12' },
    words('Mug', [0, 200, 100, 40]),
    words('$12', [300, 200, 50, 40]),
    arrow,
  );
  const toggle = element('Switch', [330, 245, 50, 30], { label: 'Sounds', value: 1 });
  const sounds = element(
    'Cell',
    [0, 240, 400, 40],
    { label: 'Sounds', value: 1 },
    words('Sounds', [0, 240, 100, 40]),
    toggle,
  );
  const table = element('Table', PHONE, {}, element('Other', [0, 160, 400, 40], { label: 'ALL' }), general, sounds);
  expect(told(ios(bar('Shop'), table))).toEqual([
    'heading "Shop"',
    'heading "ALL"',
    'list',
    ' row',
    '  button "Mug"',
    '   text "$12"',
    ' row',
    '  switch "Sounds" (on)',
  ]);
});

test("SwiftUI's switch is tapped on its knob", () => {
  const xml = ios(
    element('Switch', LINE, { label: 'Sounds', value: 0 }, element('Switch', [340, 305, 50, 30], { value: 0 })),
  );
  expect(screenOf(xml).elements).toMatchObject([
    { role: 'switch', name: 'Sounds', checked: false, point: { x: 365, y: 320 } },
  ]);
});

test("React Native's joined labels are said once, and its buttons are buttons", () => {
  const content = [words('Welcome', LINE), element('Other', [0, 400, 400, 40], { label: 'Start', accessible: true })];
  const nested = [1, 2, 3].reduce((inner) => [element('Other', PHONE, { label: 'Welcome Start' }, ...inner)], content);
  expect(told(ios(...nested))).toEqual(['text "Welcome"', 'button "Start"']);
});

test('tabs, wheels, sliders, spinners and headers have their roles and states', () => {
  const tabs = element(
    'TabBar',
    [0, 750, 400, 50],
    {},
    button('Home', [0, 750, 200, 50], { value: 1 }),
    button('Cart', [200, 750, 200, 50]),
  );
  expect(told(ios(tabs))).toEqual(['tab "Home" (selected)', 'tab "Cart"']);
  expect(
    screenOf(ios(element('Picker', LINE, {}, element('PickerWheel', LINE, { value: 'May' })))).elements,
  ).toMatchObject([{ role: 'picker', value: 'May', isWheel: true }]);
  expect(told(ios(element('Slider', LINE, { value: '50 %' })))).toEqual(['slider (value "50", from 0 to 100)']);
  expect(told(ios(element('ActivityIndicator', LINE, { value: 1 })))).toEqual(['spinner']);
  expect(told(ios(element('ActivityIndicator', LINE, { value: 0 })))).toEqual(['(nothing)']);
  expect(told(ios(words('Offers', LINE, { traits: 'StaticText, Header' })))).toEqual(['heading "Offers"']);
});

test('a visible element counts under a hidden one, but not in a cell that is out of view', () => {
  const stray = element('Cell', [0, 900, 400, 40], {}, words('Stray', LINE));
  const status = element('StatusBar', [0, 0, 400, 20], {}, words('9:41', [0, 0, 50, 20]));
  const xml = iosApp(
    iosWindow(element('Other', PHONE, { visible: false }, words('Page', LINE)), stray),
    iosWindow(status),
  );
  expect(told(xml)).toEqual(['text "Page"']);
});

test('an alert, an action sheet and a presented screen hide what is behind them', () => {
  const page = element('Other', PHONE, {}, bar('Cart'), button('Pay', LINE));
  for (const type of ['Alert', 'Sheet']) {
    const alert = element(
      type,
      [50, 400, 300, 200],
      { label: 'Delete?' },
      words('Delete?', [50, 400, 300, 40]),
      button('OK', [50, 550, 300, 50]),
    );
    expect(told(ios(page, alert))).toEqual(['dialog "Delete?"', ' heading "Delete?"', ' button "OK"']);
  }
  expect(told(ios(page, element('Other', PHONE, {}, bar('Filter', 400))))).toEqual([
    'dialog "Filter"',
    ' heading "Filter"',
  ]);
  expect(told(ios(page, element('Other', PHONE, {}, words('Saved', [0, 700, 400, 40]))))).toContain('button "Pay"');
});

test('the keyboard covers controls, and only a key that does not submit closes it', () => {
  const withKeys = (above, ...keys) =>
    iosApp(
      iosWindow(button('Pay', [0, 700, 400, 40], { visible: false })),
      iosWindow(...above, element('Keyboard', [0, 540, 400, 220], {}, ...keys)),
    );
  const plain = withKeys([], button('Done', [300, 720, 100, 40]));
  expect(told(plain)).toEqual(['button "Pay" (partly hidden)']);
  expect(parseSource(plain)).toMatchObject({
    platform: 'ios',
    app: 'com.shop',
    keyboard: { y: 540, height: 260 },
    keyboardCloser: undefined,
  });
  const toolbar = element('Toolbar', [0, 496, 400, 44], {}, button('Done', [340, 498, 60, 40]));
  expect(parseSource(withKeys([toolbar])).keyboardCloser).toEqual({ x: 370, y: 518 });
  expect(parseSource(withKeys([], button('Hide keyboard', [360, 720, 40, 40]))).keyboardCloser).toEqual({
    x: 380,
    y: 740,
  });
});

test('a list ends at the bars that lie over it', () => {
  const xml = ios(bar('Shop', 90), element('Table', PHONE, {}, ...cells(0, 12)), element('TabBar', [0, 730, 400, 70]));
  expect(screenOf(xml).elements.find(({ role }) => role === 'area')!.bounds).toEqual({
    x: 0,
    y: 150,
    width: 400,
    height: 580,
  });
  expect(named(xml, 'Row 0')).toBeUndefined();
  expect(named(xml, 'Row 7').point!.y).toBeLessThan(730);
});

test('an end is certain only where the scroll bar and the content agree', () => {
  const scroll = (type, ...children) => scrollOf(ios(element(type, PHONE, {}, ...children)));
  expect(scroll('Table', ...cells(0, 12), scrollBar('0%', 2))).toEqual({ more: ['down'] });
  expect(scroll('Table', ...cells(-4, 8), scrollBar('100%', 2))).toEqual({ more: ['up'] });
  expect(scroll('Table', ...cells(-4, 9), scrollBar('100%', 90))).toEqual({ more: ['up', 'down'], isGuess: true });
  expect(scroll('Table', ...cells(-4, 8))).toEqual({ more: ['up', 'down'], isGuess: true });
  expect(scroll('CollectionView', ...cells(0, 8))).toEqual({ more: ['up', 'down'], isGuess: true });
});

test('a turned phone has the size of its app', () => {
  const xml = element('Application', [0, 0, 800, 400], {}, button('Pay', [700, 100, 100, 40]));
  expect(parseSource(xml)).toMatchObject({ size: { width: 800, height: 400 }, nodes: [{ point: { x: 750, y: 120 } }] });
});

test('a failed snapshot and a tree at the limit of depth are cut', () => {
  for (const xml of ['<AppiumAUT/>', `<AppiumAUT>${element('Any', [-1, -1, 0, 0])}</AppiumAUT>`])
    expect(parseSource(xml)).toMatchObject({ nodes: [], cut: 'iOS gave no snapshot of the app' });
  expect([3, 4].map((maxDepth) => parseSource(ios(words('Deep', LINE)), { maxDepth }).cut)).toEqual([
    'the app nests its views too deeply',
    undefined,
  ]);
});

test('a scroll view that fits its alert is no area', () => {
  const alert = element('Alert', LINE, {}, element('ScrollView', LINE, {}, button('OK', LINE)));
  expect(told(ios(alert))).toEqual(['dialog', ' button "OK"']);
});

test("a keyboard's toolbar is the app's but for its Done, and does not shorten the page", () => {
  const toolbar = element(
    'Toolbar',
    [0, 496, 400, 44],
    {},
    button('Next', [0, 498, 60, 40]),
    button('Done', [340, 498, 60, 40]),
  );
  const input = element(
    'Other',
    [0, 496, 400, 304],
    { name: 'inputView' },
    toolbar,
    element('Keyboard', [0, 540, 400, 220]),
  );
  const xml = iosApp(iosWindow(element('Table', PHONE, {}, ...cells(0, 12))), iosWindow(input));
  expect(named(xml, 'Done')).toBeUndefined();
  expect(told(xml)).toEqual(expect.arrayContaining(['button "Next"', '   button "Row 6" (partly hidden)']));
});

test('a few words that float on the window are a toast, and a bar or a form there is none', () => {
  const page = element('Other', PHONE, {}, button('Pay', [0, 100, 400, 44]));
  const over = (box, ...children) => told(iosApp(iosWindow(page, element('Other', box, {}, ...children)))).slice(1);
  const saved = words('Saved', [30, 710, 80, 20]);

  expect(over([10, 700, 380, 44], saved)).toEqual(['toast "Saved"']);
  expect(over([0, 700, 400, 100], saved).join()).not.toContain('toast');
  expect(over([10, 700, 380, 44], saved, element('TextField', [200, 705, 100, 30])).join()).not.toContain('toast');
});
