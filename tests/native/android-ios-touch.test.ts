import sharp from 'sharp';
import { NoPictureError } from '../../dist/core/errors.js';
import { APP, commandsOf, elements, expect, find, names, PLATFORMS, tapOn, test } from './android-ios.js';

const COUNTER = '<button onclick="count.textContent++">Add</button><p id="count">0</p>';
const RED = `<button style="position: fixed; right: 40px; bottom: 60px; width: 90px; height: 60px; background: red; border: 0"
  onclick="window.isHit = true" aria-label="Red"></button><h1>Picture</h1>`;
const rows = (count) => Array.from({ length: count }, (_, at) => `<p style="height: 40px">Row ${at}</p>`).join('');

/** The picture is as wide as the screen, and shows the red button where a finger reaches it. */
async function expectRedButton(device, phone) {
  const { point } = await find(device, 'Red');
  const { data, info } = await sharp(await device.screenshot())
    .raw()
    .toBuffer({ resolveWithObject: true });
  expect(info.width).toBe((await device.look(0)).size.width);
  const at = (Math.round(point.y) * info.width + Math.round(point.x)) * info.channels;
  expect([...data.subarray(at, at + 3)].map((level) => Math.round(level / 255))).toEqual([1, 0, 0]);
  await device.tap(point);
  expect(await phone.evaluate('isHit')).toBe(true);
}

for (const platform of PLATFORMS) {
  test.describe(platform, () => {
    test.use({ platform });

    test('a tap and its effect cost one touch and two reads, and a look at a still screen one read', async ({
      show,
      device,
      phone,
    }) => {
      await show(COUNTER);
      const { point } = await find(device, 'Add');
      const look = platform === 'android' ? ['getPageSource', 'getLog'] : ['getPageSource'];
      const step = () => device.tap(point).then(() => device.look(2000));
      expect(await commandsOf(phone, step)).toEqual(['performActions', 'getPageSource', ...look]);
      expect(await commandsOf(phone, () => device.look(2000))).toEqual(look);
      expect(await names(device)).toContain('1');
      expect(await device.look(0)).toMatchObject({
        app: APP,
        moving: undefined,
        size: { width: platform === 'ios' ? 390 : 411 },
      });
    });

    test('a tap whose answer is lost is not sent again', async ({ show, device, phone }) => {
      await show(COUNTER);
      await phone.fail('tap', { isAfter: true });
      await expect(tapOn(device, 'Add')).rejects.toThrow('socket hang up');
      expect(await phone.evaluate('count.textContent')).toBe('1');
    });

    test('a screen that keeps moving is said to, once the patience is spent', async ({ show, device }) => {
      await show(
        '<p id="mover">Away</p><script>let y = 0; setInterval(() => (mover.style.marginTop = `${y++ % 500}px`), 5)</script>',
      );
      expect((await device.look(200)).moving).toBe(true);
    });

    test('a double tap, a long press, a swipe and a drag reach the app', async ({ show, device, phone }) => {
      await show(`<div data-drag style="height: 400px; touch-action: none"><p>Pad</p></div><script>
        strokes = [];
        addEventListener('touchstart', (e) => (start = e));
        addEventListener('touchend', (e) => strokes.push({
          isHeld: e.timeStamp - start.timeStamp > 500,
          x: Math.round((e.changedTouches[0].clientX - start.touches[0].clientX) / 10) * 10 + 0,
        }));</script>`);
      const [from, to] = [
        { x: 100, y: 200 },
        { x: 300, y: 200 },
      ];
      await device.doubleTap(from);
      await device.longPress(from);
      await device.swipe(from, to);
      await device.drag(to, from);
      expect(await phone.evaluate('strokes')).toMatchObject([
        { x: 0 },
        { x: 0 },
        { isHeld: true, x: 0 },
        { x: 200 },
        { isHeld: true, x: -200 },
      ]);
    });

    test('taps and pictures agree either way up, and a reset turns the phone back', async ({ show, device, phone }) => {
      await show(RED);
      await expectRedButton(device, phone);
      await phone.evaluate('isHit = false');
      await device.setOrientation('landscape');
      await expectRedButton(device, phone);
      await device.reset('relaunch');
      expect((await phone.state()).orientation).toBe('PORTRAIT');
    });

    test('a secure screen gives no picture, and is still read', async ({ show, device, phone }) => {
      await show('<h1 data-secure>Balance</h1>');
      expect(await names(device)).toContain('Balance');
      await expect(device.screenshot()).rejects.toThrow(NoPictureError);
      await show('<h1>Balance</h1>');
      await phone.setScreenshots('fail');
      await expect(device.screenshot()).rejects.toThrow(NoPictureError);
      await phone.setScreenshots('on');
    });

    test('a scroll moves by the distance with no fling, and does not start on a slider', async ({
      show,
      device,
      phone,
    }) => {
      await show(`${rows(9)}<input id="level" type="range" data-drag style="width: 100%; height: 200px">${rows(40)}`);
      const [{ bounds }] = await elements(device, 'area');
      await device.scroll(bounds, 'down', 200);
      await device.look(2000);
      expect(Math.abs((await phone.evaluate('scrollY')) - 200)).toBeLessThan(6);
      expect(await phone.evaluate('level.value')).toBe('50');
      await device.scroll(bounds, 'up', 120);
      await device.look(2000);
      expect(Math.abs((await phone.evaluate('scrollY')) - 80)).toBeLessThan(6);
    });

    test('a scroll starts above the keyboard', async ({ show, device, phone }) => {
      await show(`<input aria-label="Name">${rows(40)}`);
      await device.tap((await elements(device, 'field'))[0].point);
      const { size, keyboard } = await device.look(2000);
      expect(keyboard).toBeDefined();
      await device.scroll({ x: 0, y: 0, ...size }, 'down', 200);
      expect(await phone.evaluate('scrollY')).toBeGreaterThan(150);
    });

    test('an area is not said to have more where a scroll has just moved nothing', async ({ show, device }) => {
      await show(rows(20));
      const [{ bounds }] = await elements(device, 'area');
      for (let scrolls = 0; scrolls < 2; scrolls++) {
        expect((await elements(device, 'area'))[0].scroll.more.length).toBeGreaterThan(0);
        await device.scroll(bounds, 'down', 500);
      }
      expect((await elements(device, 'area'))[0].scroll.more).toEqual(['up']);
    });

    test('a slider whose ends are unknown is moved to a number, or as near as it goes', async ({
      show,
      device,
      phone,
    }) => {
      await show('<input type="range" id="level" aria-label="Volume" value="10" style="width: 300px; margin: 40px">');
      for (const [wanted, reached] of [
        [73, '73'],
        [140, '100'],
      ]) {
        await device.slide((await elements(device, 'slider'))[0], wanted);
        expect(await phone.evaluate('level.value')).toBe(reached);
      }
    });

    test('a wheel is turned to a word or a number, and one that it lacks is an error', async ({
      show,
      device,
      phone,
    }) => {
      const wheel = (id, options, chosen) => `<select id="${id}" data-wheel style="width: 140px; height: 180px">
        ${options.map((option) => `<option ${option === chosen ? 'selected' : ''}>${option}`).join('')}</select>`;
      const years = Array.from({ length: 20 }, (_, at) => 2010 + at);
      await show(wheel('month', ['April', 'May', 'June'], 'May') + wheel('year', years, 2026));
      const wheels = () => elements(device, 'picker');
      await device.choose((await wheels())[0], 'April');
      await device.choose((await wheels())[1], '2019');
      expect(await phone.evaluate('[month.value, year.value]')).toEqual(['April', '2019']);
      await expect(device.choose((await wheels())[0], 'July')).rejects.toThrow(/Cannot choose "July".*June/s);
    });

    test('content in a web view is read and used, and a tree that is too deep is known to be cut', async ({
      show,
      device,
      phone,
    }) => {
      await show(`<div data-webview><input id="code" aria-label="Code">${COUNTER}</div>`);
      await device.type((await elements(device, 'field'))[0], 'SAVE10');
      await tapOn(device, 'Add');
      expect(await phone.evaluate('[code.value, count.textContent]')).toEqual(['SAVE10', '1']);
      await show(`<div data-depth="${platform === 'ios' ? 48 : 100}"><p>Deep</p></div>`);
      expect(await names(device)).toContain('Deep');
      expect((await device.look(0)).cut).toBeUndefined();
      await show('<h1>Top</h1><div data-depth="160"><p>Too deep</p></div>');
      expect((await device.look(2000)).cut).toContain('too deeply');
    });
  });
}

test.describe('ios', () => {
  test.use({ platform: 'ios' });

  test('taps and pictures agree in a window that is shorter than the screen', async ({ site, rack, spare }) => {
    site.pages.set('/', RED);
    const phone = rack.ios.find(({ windowShortBy }) => windowShortBy);
    const device = await spare.connect({}, phone);
    await device.reset('relaunch');
    await expectRedButton(device, phone);
  });
});
