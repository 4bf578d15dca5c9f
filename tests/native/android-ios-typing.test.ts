import { commandsOf, elements, expect, find, PLATFORMS, test, typeInto } from './android-ios.js';

const field = (id, more = '') => `<p><input id="${id}"  ${more}></p>`;
const FORM = (fields) => `<form onsubmit="submits++; return false">${fields}</form><script>submits = 0</script>`;

for (const platform of PLATFORMS) {
  test.describe(platform, () => {
    test.use({ platform });

    test('typing replaces the text, whatever its characters, and submits nothing', async ({ show, device, phone }) => {
      await show(FORM(field('note', 'value="old" placeholder="A note"')));
      for (const text of ['Wünderbar 中文 💰 %s', String.raw`C:\new\n`, '']) {
        await typeInto(device, 'note', text);
        expect(await phone.evaluate('[note.value, submits]')).toEqual([text, 0]);
      }
      await typeInto(device, 'note', 'two\nlines');
      expect(await phone.evaluate('submits')).toBe(0);
    });

    test('text goes to a field that the keyboard pushes away, and to one that a tap opens', async ({
      show,
      device,
      phone,
    }) => {
      await show(`${field('search', `onfocus="query.hidden = false; query.focus()"`)}${field('query', 'hidden')}
        <div style="height: 560px"></div>${field('low')}`);
      await typeInto(device, 'low', 'pushed');
      expect(await phone.evaluate('scrollY')).toBeGreaterThan(0);
      await phone.evaluate('scrollTo(0, 0)');
      await typeInto(device, 'search', 'mug');
      expect(await phone.evaluate('[search.value, query.value, low.value]')).toEqual(['', 'mug', 'pushed']);
    });

    test('text never goes to a field that merely kept the focus', async ({ show, device, phone }) => {
      await show(field('user') + field('password', 'onfocus="user.focus()"'));
      await typeInto(device, 'user', 'ada');
      await expect(typeInto(device, 'password', 'hunter2')).rejects.toThrow('does not take text');
      expect(await phone.evaluate('[user.value, password.value]')).toEqual(['ada', '']);
    });

    test('a code is spread over boxes of one character', async ({ show, device, phone }) => {
      await show(
        '<input maxlength="1" style="width: 40px; height: 44px" oninput="this.value && this.nextElementSibling?.focus()">'.repeat(
          4,
        ),
      );
      await device.type((await elements(device, 'field'))[0], '4821');
      expect(await phone.evaluate(`[...document.querySelectorAll('input')].map(({ value }) => value)`)).toEqual([
        '4',
        '8',
        '2',
        '1',
      ]);
    });

    test('an error does not quote the text', async ({ show, device, phone }) => {
      await show(field('password'));
      await phone.fail(platform === 'ios' ? 'setValue' : 'mobile: replaceElementValue', {
        message: "Cannot set the element to 'hunter2'",
      });
      await expect(typeInto(device, 'password', 'hunter2')).rejects.toThrow(
        /^The device failed: unknown error, while typing$/,
      );
    });

    test('every key reaches the app, and Enter submits', async ({ show, device, phone }) => {
      await show(
        `${FORM(field('word'))}<script>keys = []; addEventListener('keydown', ({ key }) => keys.push(key))</script>`,
      );
      await typeInto(device, 'word', 'ab');
      for (const key of ['backspace', 'space', 'left', 'right', 'up', 'down', 'enter', 'escape', 'tab'])
        await device.press(key);
      expect(await phone.evaluate('[word.value, submits]')).toEqual(['a ', 1]);
      expect((await phone.evaluate('keys')).slice(-7)).toEqual([
        'ArrowLeft',
        'ArrowRight',
        'ArrowUp',
        'ArrowDown',
        'Enter',
        'Escape',
        'Tab',
      ]);
    });

    test('hiding waits out a slow keyboard, and sends nothing when there is none', async ({ show, device, phone }) => {
      await show(`${FORM(field('amount', 'inputmode="numeric"'))}<button data-back onclick="window.wentBack = true">Up</button>
        <button style="position: fixed; bottom: 20px" onclick="window.isPaid = true">Pay</button>`);
      const { point } = await find(device, 'Pay');
      await typeInto(device, 'amount', '12');
      await device.look(2000);
      await phone.setKeyboardDelay(1200);
      expect(await device.hideKeyboard()).toBe(true);
      await device.tap(point);
      await phone.setKeyboardDelay(0);
      const commands = await commandsOf(phone, async () => expect(await device.hideKeyboard()).toBe(false));
      expect(new Set(commands)).toEqual(new Set(['getPageSource']));
      expect(await phone.evaluate('[isPaid, submits, !!window.wentBack]')).toEqual([true, 0, false]);
    });
  });
}

test.describe('ios', () => {
  test.use({ platform: 'ios' });

  test('a keyboard whose only way out submits is left open', async ({ show, device, phone }) => {
    await show(FORM(field('word', 'enterkeyhint="done"')));
    await typeInto(device, 'word', 'mug');
    expect(await device.hideKeyboard()).toBe(false);
    expect(await phone.evaluate('submits')).toBe(0);
  });
});
