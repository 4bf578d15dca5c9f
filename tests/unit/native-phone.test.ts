// What real phones do and the simulated ones do not.
import { expect, test } from '@playwright/test';
import sharp from 'sharp';
import { wayBack } from '../../src/bridge/ios/back.js';
import { iosSigns, SPRINGBOARD } from '../../src/bridge/ios/signs.js';
import { capture } from '../../src/bridge/native/picture.js';
import { Watch } from '../../src/bridge/native/watch.js';
import { parseSource } from '../../src/screen/native/index.js';
import { element, ios, label, named, screenOf, view, windows, words } from './native-sources.js';

// The top left corner of the turned screen, in a frame buffer of 60 by 120.
for (const { z, ...corner } of [
  { z: 270, left: 30, top: 0 },
  { z: 90, left: 0, top: 90 },
]) {
  test(`an iPhone's screenshot that arrives unrotated is set upright, at ${z} degrees`, async () => {
    const box = (width, height, background) => ({ create: { width, height, channels: 3, background } });
    const png = await sharp(box(60, 120, 'white'))
      .composite([{ input: box(30, 30, 'black'), ...corner }])
      .png()
      .toBuffer();
    const answers = { '/screenshot': png.toString('base64'), '/rotation': { x: 0, y: 0, z } };
    const screen = async () => ({ size: { width: 40, height: 20 }, nodes: [] });
    const remote = { session: { get: async (path) => answers[path] } };

    const jpeg = await capture({ remote, reader: { latest: screen, read: screen } });

    const { data, info } = await sharp(jpeg).greyscale().raw().toBuffer({ resolveWithObject: true });
    expect(info).toMatchObject({ width: 40, height: 20 });
    const isDark = ([x, y]) => data[y * 40 + x] < 128;
    expect(
      [
        [4, 4],
        [35, 4],
        [4, 15],
        [35, 15],
      ].map(isDark),
    ).toEqual([true, false, false, false]);
  });
}

for (const [button, content, edge] of [
  ['Chats', 'مرحبا بالعالم', 1],
  ['الإعدادات', 'Wi-Fi', 399],
  ['', 'שלום עולם', 399],
]) {
  test(`Back on iOS swipes from x=${edge} under the button "${button}" and over "${content}"`, () => {
    const bar = element('NavigationBar', [0, 50, 400, 44], {}, element('Button', [150, 50, 90, 44], { label: button }));
    const [start] = wayBack(parseSource(ios(bar, words(content, [20, 200, 300, 20]))));
    expect(start).toMatchObject({ x: edge });
  });
}

test("a notification's banner, which is all that iOS then tells, proves nothing absent from the app", async () => {
  const banner = { ...parseSource(ios(words('New mail', [20, 60, 300, 20]))), app: SPRINGBOARD };
  const apps = { id: 'com.shop', presence: async () => 'in front' };
  const watch = new Watch({ apps, reader: { rest: async () => banner }, signs: iosSigns({}, apps.id, true) });
  watch.launched();
  expect(await watch.look(0)).toMatchObject({ app: undefined, cut: 'something else lies over the app' });
});

test("Android's keyboard is not taken for an app that gives no window", () => {
  const keys = view(
    'FrameLayout',
    [0, 1300, 1000, 700],
    { 'resource-id': 'android:id/inputArea' },
    label('q', [0, 1300, 100, 100]),
  );
  expect(screenOf(windows(keys))).toMatchObject({ elements: [], keyboard: { y: 1300 } });
});

test('a long text on iOS is read whole, though its value is cut short', () => {
  const terms = `${'You agree to this. '.repeat(40)}The fee is $5.`;
  expect(named(ios(words(terms, [20, 200, 360, 400], { value: terms.slice(0, 512) })), terms)).toBeDefined();
});

test('a disabled arrow that the app has named is a control', () => {
  const arrow = element('Button', [340, 200, 44, 44], { name: 'chevron.right', label: 'Next month', enabled: false });
  expect(named(ios(arrow), 'Next month')).toMatchObject({ role: 'button', disabled: true });
});
