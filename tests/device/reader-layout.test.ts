import { expect, test } from './phone.js';
import { find, outline, tap } from './reader.js';

test('what a person cannot see is left out, and what only a screen reader cannot is kept', async ({ device, show }) => {
  await show(`<p hidden>None</p><p style="visibility: hidden">Invisible</p><p style="opacity: 0">Transparent</p>
    <p style="position: absolute; width: 1px; height: 1px; overflow: hidden">For screen readers</p>
    <p style="position: fixed; transform: translateX(-100vw)">Slid away</p>
    <div style="height: 0; overflow: hidden"><button>Collapsed</button></div>
    <details><summary>More</summary>Folded</details>
    <p aria-hidden="true" style="pointer-events: none; text-transform: uppercase">One <b>whole</b> sentence</p>
    <img alt="" width="20" height="20">`);
  expect(await outline(device)).toEqual(['button "More"', 'text "One whole sentence"']);
});

test('a page under a sheet or a modal dialog is left out', async ({ device, show }) => {
  await show(`<h1 style="pointer-events: none">Page</h1><button>Under</button>
    <div style="position: fixed; inset: 0; background: #0008" onclick=""></div>
    <div class="sheet" style="position: fixed; inset: auto 0 0; background: #fff">
      <h2>Share</h2><button onclick="document.querySelector('dialog').showModal()">Send</button>
    </div>
    <dialog aria-label="Sent"><button>Done</button></dialog>`);
  expect(await outline(device)).toEqual(['dialog "Share"', '  heading "Share"', '  button "Send"']);
  await tap(device, 'Send');
  expect(await outline(device)).toEqual(['dialog "Sent"', '  button "Done"']);
});

test('what lies under a toast stays, but cannot be touched', async ({ device, show }) => {
  await show(`<button>Under</button><p style="margin-top: 90px" role="status">Saved</p><p role="alert">Too short</p>
    <div role="status" style="position: fixed; inset: 0 0 auto; height: 60px; background: #ccc">
      Deleted <button>Undo</button>
    </div>`);
  expect(await outline(device)).toEqual([
    'button "Under" (no point)',
    'text "Saved"',
    'alert "Too short"',
    'toast "Deleted"',
    '  button "Undo"',
  ]);
});

test('like siblings are rows, with or without list markup and however few', async ({ device, show }) => {
  await show(`<style>.x, .total { display: flex; justify-content: space-between }</style>
    <div><div class="x"><b>Mug</b><button>Add</button></div><div class="x"><b>Pan</b><button>Add</button></div></div>
    <div><div class="card"><h2>Order 1</h2><ul><li>Spoon</li></ul></div></div>
    <table id="stock"><tr><td>Fork<td>4</table>
    <p class="total"><span>Total</span><span>$9.00</span></p>`);
  expect(await outline(device)).toEqual([
    'list',
    '  row',
    '    text "Mug"',
    '    button "Add"',
    '  row',
    '    text "Pan"',
    '    button "Add"',
    'list',
    '  row',
    '    heading "Order 1"',
    '    list',
    '      row',
    '        text "Spoon"',
    'list id="stock"',
    '  row',
    '    text "Fork"',
    '    text "4"',
    'group',
    '  text "Total"',
    '  text "$9.00"',
  ]);
});

test('an area shows only the rows in view, in the same structure wherever it is scrolled', async ({ device, show }) => {
  const rows = Array.from({ length: 2000 }, (_, at) => `<div class="x"><b>Row ${at}</b><button>Add</button></div>`);
  await show(`<style>.x { display: flex; height: 100px; align-items: start }</style>
    <div style="height: 100px; overflow: auto">${rows.join('')}</div>`);
  const scrollTo = (top: number) => device.driver.execute(`document.querySelector('div').scrollTop = ${top}`);
  const row = (at: number) => ['  list', '    row', `      text "Row ${at}"`, '      button "Add"'];
  expect(await outline(device)).toEqual(['area more=["down"]', ...row(0)]);
  await scrollTo(199_900);
  expect(await outline(device)).toEqual(['area more=["up"]', ...row(1999)]);
  await scrollTo(4);
  expect(await outline(device)).toContain('      button "Add" (no point)');
  expect(await find(device, 'area')).toMatchObject({ bounds: { height: 100 }, scroll: { offset: { x: 0, y: 4 } } });
});

test('what is fixed to the screen is outside the area of the page', async ({ device, show }) => {
  await show(`<h1 style="margin-bottom: 3000px">Top</h1>
    <footer>End <button style="position: fixed; bottom: 0">Chat</button></footer>`);
  expect(await outline(device)).toEqual(['area more=["down"]', '  heading "Top"', 'button "Chat"']);
});

test('a page that is wider than the screen is read as far as it shows', async ({ device, show }) => {
  await show(`<p style="display: flex; width: 700px; justify-content: space-between">
    <button>Near</button><button onclick="this.textContent = 'Tapped'">Far</button></p>`);
  expect(await outline(device)).not.toContainEqual(expect.stringContaining('Far'));
  await device.driver.execute(`document.querySelector('[onclick]').scrollIntoView()`);
  await tap(device, 'Far');
  expect(await outline(device)).toContainEqual(expect.stringContaining('button "Tapped"'));
});

test('the rows of a very long list are covered as any others are', async ({ device, show }) => {
  await show(`<style>body, ul { margin: 0 } li { height: 50px }</style>
    <ul>${'<li><button>Add</button></li>'.repeat(300)}</ul>
    <div style="position: fixed; inset: 100px 0 auto; height: 50px; text-align: right; background: #ccc">
      <button onclick="document.querySelector('dialog').showModal()">Sort</button>
    </div><dialog>Sorted</dialog>`);
  const buttons = (await outline(device)).filter((line) => line.includes('"Add"'));
  expect(buttons.slice(0, 4).map((line) => line.includes('no point'))).toEqual([false, false, true, false]);
  await tap(device, 'Sort');
  expect(await outline(device)).toEqual(['dialog', '  text "Sorted"']);
});
