import sharp from 'sharp';
import { expect, find, inPage, test } from './phone.js';

const SCREEN = { x: 0, y: 0, width: 390, height: 844 };
const TEXT = 'Wünderbar 中文 💰 %s';
const IONIC = `<script type="module" src="/ionic/dist/ionic/ionic.esm.js"></script>
  <link rel="stylesheet" href="/ionic/css/ionic.bundle.css">`;

/** Keeps the page's real events of these types in `events`. */
const listen = (...types: string[]) => `<script>
  events = [];
  for (const type of ${JSON.stringify(types)}) addEventListener(type, (e) => e.isTrusted && events.push(type), true);
</script>`;

test('a tap, a double tap and a long press are real touches', async ({ device, show }) => {
  await show(`<button>Go</button>${listen('touchstart', 'click', 'dblclick', 'contextmenu')}`);
  const { point } = await find(device, 'Go');
  await device.tap(point);
  await expect.poll(() => inPage(device, 'events')).toEqual(['touchstart', 'click']);
  await device.doubleTap({ x: 200, y: 400 });
  await expect.poll(() => inPage(device, 'events')).toContain('dblclick');
  await inPage(device, 'events = []');
  await device.longPress(point);
  expect(await inPage(device, 'events')).toEqual(['touchstart', 'contextmenu']);
});

test('touch still works after a long press has opened a native dialog', async ({ device, show }) => {
  await show(`<button oncontextmenu="confirm('Delete?')" onclick="this.textContent = 'Tapped'">Row</button>`);
  await device.longPress((await find(device, 'Row')).point);
  await device.tap((await find(device, 'OK')).point);
  await device.tap((await find(device, 'Row')).point);
  await find(device, 'Tapped');
});

test('a swipe and a drag pass through the points between their ends', async ({ device, show }) => {
  await show(`<div style="height:800px;touch-action:none" onpointermove="xs.push(event.clientX)"></div>
    <script>xs = []</script>`);
  for (const stroke of ['swipe', 'drag'] as const) {
    await device[stroke]({ x: 300, y: 300 }, { x: 60, y: 300 });
    const xs = await inPage<number[]>(device, 'xs.splice(0)');
    expect(xs.length).toBeGreaterThan(2);
    expect(xs.at(-1)).toBe(60);
  }
});

test('a scroll moves by the distance, with no fling, tap or long press', async ({ device, show }) => {
  await show(`<button style="width:100%;height:5000px">Tall</button>${listen('click', 'contextmenu')}`);
  for (const [direction, distance, top] of [
    ['down', 600, 600],
    ['down', 1000, 1600],
    ['up', 5, 1595],
  ] as const) {
    await device.scroll(SCREEN, direction, distance);
    await device.look(2000);
    expect(await inPage(device, 'scrollY')).toBeCloseTo(top, -0.7);
  }
  expect(await inPage(device, 'events')).toEqual([]);
});

test('a scroll moves the area that was asked for, and not one inside it', async ({ device, show }) => {
  await show(`<body style="margin:0;height:3000px"><div style="height:500px">Top</div>
    <div id="inner" style="height:300px;overflow:auto"><p style="width:2000px;height:2000px">Inner</p></div>`);
  await device.look(2000);
  await device.scroll({ x: 0, y: 500, width: 390, height: 300 }, 'right', 200);
  await device.scroll(SCREEN, 'down', 300);
  await device.look(2000);
  expect(await inPage(device, '[scrollY, inner.scrollLeft, inner.scrollTop]')).toEqual([300, 200, 0]);
});

test('typing replaces the content of any kind of field, and empty text clears it', async ({ device, show }) => {
  await show(`<input aria-label="Plain" placeholder="A hint" value="old"><textarea aria-label="Area">old</textarea>
    <div contenteditable role="textbox" aria-label="Rich">old <b>text</b></div><div id="host"></div>
    <iframe srcdoc="<input aria-label='Framed' value='old'>"></iframe>
    <script>host.attachShadow({ mode: 'open' }).innerHTML = '<input aria-label="Shadow" value="old">'</script>`);
  for (const name of ['Plain', 'Area', 'Rich', 'Shadow', 'Framed']) {
    await device.type(await find(device, name), TEXT);
    const field = await find(device, name);
    expect(field.value, name).toBe(TEXT);
    await device.type(field, '');
    expect((await find(device, name)).value ?? '', name).toBe('');
  }
});

test('an app hears real events from typing and from keys', async ({ device, show }) => {
  await show(
    `<form onsubmit="return false"><input aria-label="Search"></form>${listen('click', 'input', 'keyup', 'submit')}`,
  );
  await device.type(await find(device, 'Search'), 'mug');
  await device.press('enter');
  expect(await inPage(device, 'events')).toEqual(['click', 'input', 'keyup', 'submit', 'keyup']);
});

test('dates, times, numbers and codes in single boxes can be typed', async ({ device, show }) => {
  await show(`<input type="date" aria-label="Day"><input type="time" aria-label="Hour">
    <input type="number" aria-label="Amount" value="7"><p oninput="event.target.nextSibling?.focus()"><input
    maxlength="1" size="1" aria-label="Code"><input maxlength="1" size="1"><input maxlength="1" size="1"></p>`);
  for (const [name, text] of Object.entries({ Day: '2026-03-14', Hour: '09:30', Amount: '-1.5', Code: '123' })) {
    await device.type(await find(device, name), text);
  }
  const values = await inPage(device, '[...document.querySelectorAll("input")].map((input) => input.value)');
  expect(values).toEqual(['2026-03-14', '09:30', '-1.5', '1', '2', '3']);
});

test('text that a field refuses goes nowhere else, and is not in the error', async ({ device, show }) => {
  await show(`<input id="other" autofocus><input type="date" aria-label="Day">
    <input aria-label="Locked" readonly onmousedown="return false">`);
  await expect(device.type(await find(device, 'Locked'), 'hunter2')).rejects.toThrow(/^(?!.*hunter2).*read-only/);
  await expect(device.type(await find(device, 'Day'), 'hunter2')).rejects.toThrow(/^(?!.*hunter2).*YYYY-MM-DD/);
  expect(await inPage(device, 'other.value')).toBe('');
});

test('choosing sets a select and tells the app, and a wrong choice lists the right ones', async ({ device, show }) => {
  await show(`<select aria-label="Size" oninput="heard = 'input'" onchange="heard += ' ' + this.value">
    <option>Small<option value="l">Very  large<option disabled>Sold out</select>`);
  const picker = await find(device, 'Size');
  await device.choose(picker, 'Very large');
  expect(await inPage(device, 'heard')).toBe('input l');
  await expect(device.choose(picker, 'Sold out')).rejects.toThrow('the picker offers "Small", "Very large"');
});

test('a native slider lands on the value, or as near as its steps allow', async ({ device, show }) => {
  await show(`<input id="fine" type="range" max="1000" aria-label="Fine">
    <input id="coarse" type="range" min="10" max="50" step="10" dir="rtl" aria-label="Coarse">`);
  for (const [name, asked, reached] of [
    ['Fine', 837, '837'],
    ['Fine', -5, '0'],
    ['Coarse', 42, '40'],
  ] as const) {
    await device.slide(await find(device, name), asked);
    expect(await inPage(device, `${name.toLowerCase()}.value`)).toBe(reached);
  }
});

test("Ionic's slider lands on the value", async ({ device, show }) => {
  await show(`${IONIC}<ion-app><ion-content class="ion-padding">
    <ion-range id="range" aria-label="Volume" max="500" value="100"></ion-range></ion-content></ion-app>`);
  for (const value of [377, 379, 0]) {
    await device.slide(await find(device, 'Volume'), value);
    expect(await inPage(device, 'range.value')).toBe(value);
  }
});

test('a screenshot shows the scrolled screen, one pixel to a touch unit', async ({ device, show }) => {
  await show(
    '<body style="margin:0"><div style="height:400px"></div><div style="height:3000px;background:#00f"></div>',
  );
  await device.scroll(SCREEN, 'down', 500);
  await device.look(2000);
  const picture = sharp(await device.screenshot());
  expect(await picture.metadata()).toMatchObject({ format: 'jpeg', width: 390, height: 844 });
  expect((await picture.stats()).dominant).toEqual({ r: 8, g: 8, b: 248 });
});

test('a page made for a desktop is touched and pictured in the units that it is read in', async ({ device, show }) => {
  await show('<!doctype html><input aria-label="Far" value="old" style="margin:900px 0 0 700px">');
  await device.type(await find(device, 'Far'), 'new');
  const { size } = await device.look(2000);
  expect((await find(device, 'Far')).value).toBe('new');
  expect((await sharp(await device.screenshot()).metadata()).width).toBe(Math.round(size.width));
});
