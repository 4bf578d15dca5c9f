import { expect, test } from '@playwright/test';
import { parseSource } from '../../src/screen/native/index.js';
import { stitch } from '../../src/screen/stitch.js';
import { activity, android, button, label, named, screenOf, scrollOf, told, view, windows } from './native-sources.js';

const PAGE = [0, 0, 1000, 2000];
const LINE = [0, 500, 1000, 100];
const field = (box, rest, ...children) => view('EditText', box, { clickable: true, ...rest }, ...children);
const list = (rest, ...rows) => view('RecyclerView', [0, 400, 1000, 1000], rest, ...rows);
const product = (name, y, type = 'LinearLayout') =>
  view(
    type,
    [0, y, 1000, 200],
    { clickable: true },
    label(name, [0, y, 300, 100]),
    label('$12', [0, y + 100, 300, 100]),
    button('Delete', [400, y, 300, 200]),
  );
const ROWS = [
  'list',
  ' row',
  '  button "Mug"',
  '   text "$12"',
  '   button "Delete"',
  ' row',
  '  button "Cap"',
  '   text "$12"',
  '   button "Delete"',
];

test('a hint is never a value, and a password is always bullets', () => {
  const lines = [
    { text: 'Email', hint: 'Email' },
    { text: 'Email', 'showing-hint': true },
    { text: 'Email', hint: 'Email', 'showing-hint': false },
    { text: 'false', desc: 'Answer' },
    { text: 'hunter2', hint: 'PIN', password: true },
    { text: 'PIN', hint: 'PIN', password: true },
  ].flatMap((rest) => told(android(field(LINE, rest))));
  expect(lines).toEqual([
    'field "Email" (value "")',
    'field "Email" (value "")',
    'field "Email" (value "Email")',
    'field "Answer" (value "false")',
    'field "PIN" (value "•••••••", password)',
    'field "PIN" (value "", password)',
  ]);
});

test('a field takes the label above it, but not the error of the field before', () => {
  const xml = android(
    label('Email', [0, 400, 300, 50]),
    field([0, 460, 1000, 100], { error: 'Too short', text: 'a', focused: true }),
    label('Email is required', [0, 570, 500, 50]),
    field([0, 630, 1000, 100], { id: 'city' }),
  );
  expect(told(xml)).toEqual([
    'field "Email" (value "a", invalid)',
    ' alert "Too short"',
    'text "Email is required"',
    'field (value "", id "city")',
  ]);
  expect(named(xml, 'Email').focused).toBe(true);
});

test('the rows of a list keep each text, and are tapped beside their buttons', () => {
  const xml = android(list({}, product('Mug', 400), product('Cap', 600)));
  expect(told(xml)).toEqual(ROWS);
  const { point, parent } = named(xml, 'Mug');
  for (const { x } of [point!, parent!.point!]) expect(x < 400 || x >= 700).toBe(true);
});

test('like siblings are rows, and labels with their amounts are groups', () => {
  expect(told(android(product('Mug', 400, 'ViewGroup'), product('Cap', 600, 'ViewGroup')))).toEqual(ROWS);
  const pair = (name, y) => [label(name, [0, y, 300, 50]), label('$5', [800, y, 200, 50])];
  const groups = ['group', ' text "Tax"', ' text "$5"', 'group', ' text "Total"', ' text "$5"'];
  const wrapped = (name, y) => view('LinearLayout', [0, y, 1000, 50], {}, ...pair(name, y));
  expect(told(android(wrapped('Tax', 500), wrapped('Total', 600)))).toEqual(groups);
  expect(told(android(...pair('Tax', 500), ...pair('Total', 600)))).toEqual(groups);
});

test('a switch takes the title of its row, on either side, and a section has its heading', () => {
  for (const [textX, switchX] of [
    [0, 850],
    [500, 0],
  ]) {
    const toggle = view('Switch', [switchX, 520, 150, 60], { checkable: true, checked: true, text: 'ON' });
    const row = view('LinearLayout', LINE, { clickable: true }, label('מצב טיסה', [textX, 520, 500, 60]), toggle);
    const header = view('LinearLayout', [0, 400, 1000, 100], {}, label('Network', [0, 420, 500, 60], { id: 'title' }));
    expect(told(android(list({}, header, row)))).toEqual([
      'heading "Network"',
      'list',
      ' row',
      '  switch "מצב טיסה" (on)',
    ]);
  }
});

test('a title is a heading in a toolbar, when marked, and at the top of a Compose screen', () => {
  expect(told(android(view('ViewGroup', LINE, { id: 'toolbar' }, label('Cart', LINE))))).toEqual(['heading "Cart"']);
  expect(told(android(label('Cart', LINE, { heading: true })))).toEqual(['heading "Cart"']);
  expect(told(android(label('Empty', LINE), label('Cart', [0, 100, 300, 80])))).toEqual([
    'heading "Cart"',
    'text "Empty"',
  ]);
});

test("Compose's and Flutter's controls get their roles and names", () => {
  const compose = (rest, marker) =>
    view('View', LINE, { clickable: true, ...rest }, label('Save', LINE), view(marker, LINE));
  expect(told(android(compose({ enabled: false }, 'Button')))).toEqual(['button "Save" (disabled)']);
  expect(told(android(compose({ checkable: true }, 'RadioButton')))).toEqual(['radio "Save" (off)']);
  expect(told(android(view('Switch', LINE, { checkable: true, desc: 'Sync\nUses data' })))).toEqual([
    'switch "Sync" (off)',
    ' text "Uses data"',
  ]);
  expect(told(android(label('Volume', [0, 440, 300, 50]), view('SeekBar', LINE, { desc: '38%' })))).toEqual([
    'slider "Volume" (value "38", from 0 to 100)',
  ]);
});

test('the selected tab is a tab though it takes no tap', () => {
  const tab = (name, x, rest) =>
    view('FrameLayout', [x, 1800, 500, 200], { desc: name, ...rest }, label(name, [x, 1900, 500, 50]));
  const bar = view(
    'ViewGroup',
    [0, 1800, 1000, 200],
    {},
    tab('Home', 0, { selected: true }),
    tab('Cart', 500, { clickable: true }),
  );
  expect(told(android(bar))).toEqual(['group', ' tab "Home" (selected)', ' tab "Cart"']);
});

test('wheels, spinners, progress and drawn surfaces have their roles', () => {
  const wheel = view(
    'NumberPicker',
    [0, 400, 200, 300],
    { scrollable: true },
    button('4', [0, 400, 200, 100]),
    field([0, 500, 200, 100], { text: '5' }),
  );
  expect(screenOf(android(wheel)).elements).toMatchObject([{ role: 'picker', value: '5', isWheel: true }]);
  expect(told(android(view('ProgressBar', [0, 500, 100, 100])))).toEqual(['spinner']);
  expect(told(android(view('ProgressBar', LINE, { text: '40.0' })))).toEqual(['text "Progress" (value "40")']);
  for (const type of ['SurfaceView', 'WebView']) expect(told(android(view(type, PAGE)))).toEqual(['canvas']);
});

test('what is hidden, inverted, off the screen or outside its scroll view is left out, and a sliver has no point', () => {
  const area = view(
    'ScrollView',
    [0, 400, 1000, 600],
    { scrollable: true },
    button('Inverted', [0, 400, 500, -200]),
    button('Sliver', [0, 990, 500, 10]),
    button('Outside', [0, 1100, 500, 100]),
  );
  const xml = android(button('Hidden', LINE, { displayed: false }), area, button('Off', [0, 2100, 500, 100]));
  expect(told(xml)).toEqual(['area (more above and below)', ' button "Sliver" (partly hidden)']);
});

test('the keyboard and the system bars are no nodes, and what they cover has no point', () => {
  const status = view(
    'FrameLayout',
    [0, 0, 1000, 80],
    { package: 'com.android.systemui' },
    label('6:44', [0, 0, 100, 80]),
  );
  const keys = view(
    'FrameLayout',
    [0, 1200, 1000, 800],
    { 'resource-id': 'android:id/inputArea' },
    button('q', [0, 1300, 100, 100]),
  );
  const keyboard = view('FrameLayout', PAGE, { package: 'com.vendor.typing' }, keys);
  const xml = windows(
    status,
    keyboard,
    activity(button('Half', [0, 1100, 1000, 200]), button('Pay', [0, 1500, 1000, 100])),
  );
  expect(parseSource(xml)).toMatchObject({
    platform: 'android',
    app: 'com.shop',
    keyboard: { x: 0, y: 1200, width: 1000, height: 800 },
  });
  expect(told(xml)).toEqual(['button "Half"', 'button "Pay" (partly hidden)']);
  expect(named(xml, 'Half').point!.y).toBeLessThan(1200);
});

test('a permission prompt is a dialog of its own package, and hides the app', () => {
  const owner = 'com.google.android.permissioncontroller';
  const box = [100, 700, 800, 500];
  const content = view(
    'LinearLayout',
    box,
    { id: 'grant_dialog' },
    label('Allow Shop?', [100, 700, 800, 100]),
    button('Allow', [100, 900, 800, 100]),
  );
  const xml = windows(view('FrameLayout', box, { package: owner }, content), activity(button('Pay', LINE)));
  expect(told(xml)).toEqual(['dialog "Allow Shop?"', ' heading "Allow Shop?"', ' button "Allow"']);
  expect(parseSource(xml)).toMatchObject({ app: owner, size: { width: 1000, height: 2000 } });
});

test('a popup covers a part of the page and leaves the rest', () => {
  const popup = view('FrameLayout', LINE, {}, button('Paris', LINE));
  const xml = windows(popup, activity(button('Under', [0, 520, 300, 60]), button('Free', [0, 900, 300, 60])));
  expect(told(xml)).toEqual(['button "Under" (partly hidden)', 'button "Free"', 'button "Paris"']);
});

test('a scrim or a drawer hides the page, and a bare blocker only takes its taps', () => {
  const page = view('LinearLayout', PAGE, {}, button('Pay', LINE));
  const scrim = view('View', PAGE, { clickable: true });
  expect(told(android(page, scrim, button('Share', [0, 1800, 1000, 100])))).toEqual(['dialog', ' button "Share"']);
  const drawer = view('FrameLayout', [0, 0, 700, 2000], {}, button('Orders', [0, 500, 700, 100]));
  expect(told(android(view('DrawerLayout', PAGE, {}, page, drawer)))).toEqual(['dialog', ' button "Orders"']);
  expect(told(android(page, scrim))).toContain('button "Pay" (partly hidden)');
  const backdrop = view('View', PAGE, { clickable: true, 'drawing-order': 1 });
  const over = view('LinearLayout', PAGE, { 'drawing-order': 2 }, button('Pay', LINE));
  expect(told(android(over, backdrop))).toContain('button "Pay"');
});

test("a toast is not the app's package and covers nothing, and a snackbar covers what is under it", () => {
  const toast = '<android.widget.Toast class="android.widget.Toast" package="com.android.settings" text="Saved" />';
  const pay = button('Pay', [100, 1720, 800, 80]);
  expect(told(windows(activity(pay), toast))).toEqual(['button "Pay"', 'toast "Saved"']);
  expect(parseSource(windows(activity(pay), toast)).app).toBe('com.shop');
  const bar = view(
    'LinearLayout',
    [0, 1700, 1000, 120],
    {},
    label('Removed', [0, 1700, 700, 120], { id: 'snackbar_text' }),
    button('Undo', [800, 1700, 200, 120]),
  );
  expect(told(android(pay, bar))).toEqual(['button "Pay" (partly hidden)', 'toast "Removed"', ' button "Undo"']);
});

test('a floating button keeps its point, and the row under it is tapped elsewhere', () => {
  const row = view('LinearLayout', LINE, { clickable: true }, label('Mug', [0, 500, 200, 100]));
  const xml = android(list({ scrollable: true }, row), button('Add', [400, 450, 200, 200]));
  expect(named(xml, 'Add').point).toEqual({ x: 500, y: 550 });
  expect(named(xml, 'Mug').point!.x).toBeLessThan(400);
});

test('scroll actions tell where there is more, and anything less is a guess', () => {
  const scroll = (actions, ...more) =>
    scrollOf(android(list({ scrollable: true, actions }, product('Mug', 400), ...more)));
  expect(scroll('ACTION_FOCUS,ACTION_SCROLL_FORWARD')).toEqual({ more: ['down'] });
  expect(scroll('ACTION_SCROLL_FORWARD,ACTION_SCROLL_LEFT')).toEqual({ more: ['left'] });
  expect(scroll('ACTION_SCROLL_BACKWARD')).toEqual({ more: ['up'] });
  expect(scroll('ACTION_SCROLL_BACKWARD', view('ProgressBar', [400, 700, 100, 100]))).toEqual({
    more: ['up', 'down'],
    isGuess: true,
  });
  expect(scroll(undefined)).toEqual({ more: ['up', 'down'], isGuess: true });
  const strip = view(
    'HorizontalScrollView',
    LINE,
    { scrollable: true, actions: 'ACTION_SCROLL_FORWARD' },
    label('New', LINE),
  );
  expect(scrollOf(android(strip))).toEqual({ more: ['left', 'right'], isGuess: true });
});

test("the size is the window's where the root is too short or not turned", () => {
  const sizeWith = (box) => parseSource(windows(view('FrameLayout', box))).size;
  expect(sizeWith([0, 0, 1000, 2200])).toEqual({ width: 1000, height: 2200 });
  expect(sizeWith([0, 0, 2000, 1000])).toEqual({ width: 2000, height: 1000 });
});

test("an order's lines are a list in its row, even one line, and its totals are not", () => {
  const pair = (name, amount, y) =>
    view('LinearLayout', [0, y, 1000, 50], {}, label(name, [0, y, 300, 50]), label(amount, [800, y, 200, 50]));
  const lines = view('LinearLayout', [0, 400, 1000, 50], {}, pair('Mug', '2 × $6', 400));
  const totals = view('LinearLayout', [0, 500, 1000, 100], {}, pair('Tax', '$1', 500), pair('Total', '$13', 550));
  expect(told(android(list({}, view('FrameLayout', [0, 400, 1000, 200], {}, lines, totals))))).toEqual([
    'list',
    ' row',
    '  list',
    '   row',
    '    text "Mug"',
    '    text "2 × $6"',
    '  text "Tax"',
    '  text "$1"',
    '  text "Total"',
    '  text "$13"',
  ]);
});

test("a badge does not change its tab's name", () => {
  const tab = view('FrameLayout', LINE, { desc: 'Cart, 2 new notifications', clickable: true }, label('Cart', LINE));
  expect(told(android(view('TabWidget', LINE, {}, tab)))).toEqual(['tab "Cart"', ' text "2 new notifications"']);
});

test('a row that was seen whole keeps its name when a scroll cuts its title off', () => {
  const price = label('$12', [0, 400, 300, 100]);
  const cut = view('LinearLayout', [0, 400, 1000, 100], { clickable: true }, price);
  const [was, now] = [product('Mug', 1000), cut].map(
    (row) => parseSource(android(list({ scrollable: true }, row))).nodes[0],
  );
  const [row] = stitch(was, { was, now }, { x: 0, y: -700 }).children![0].children!;
  expect(row.children).toMatchObject([{ name: 'Mug', children: [{ name: '$12' }, { name: 'Delete' }] }]);
});

test('the wordless rim of a row is no row', () => {
  const rim = view('LinearLayout', [0, 400, 1000, 3], { clickable: true });
  const { elements } = screenOf(android(list({ scrollable: true }, rim, product('Mug', 403))));
  expect(elements.filter(({ role }) => role === 'row')).toHaveLength(1);
});

test('of a pile of buttons only the last can be tapped', () => {
  const { elements } = screenOf(android(...Array.from({ length: 100 }, (_, at) => button(`Card ${at}`, LINE))));
  expect(elements.filter(({ point }) => point).map(({ name }) => name)).toEqual(['Card 99']);
});
