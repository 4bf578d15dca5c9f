import { expect, test } from './phone.js';
import { find, IONIC, outline, tap } from './reader.js';

test('a field has its label as a name, and never its placeholder or a password as a value', async ({
  device,
  show,
}) => {
  await show(`<style>input, textarea { display: block }</style>
    <label for="mail">Email</label><input id="mail" placeholder="you@example.com">
    <label>Password <input id=":r1:" type="password" value="abc"></label>
    <div>City</div><input data-testid="city" value="Oslo" aria-invalid="true">
    <textarea aria-label="Note" disabled></textarea>
    <label>Size <select><option>Small<option selected>Large</select></label>
    <input type="range" aria-label="Volume" max="10" value="3">`);
  expect(await outline(device)).toEqual([
    'field "Email" hint="you@example.com" id="mail" value=""',
    'field "Password" secure=true value="•••"',
    'field "City" id="city" invalid=true value="Oslo"',
    'field "Note" disabled=true value=""',
    'picker "Size" options=["Small","Large"] value="Large"',
    'slider "Volume" range={"min":0,"max":10} value="3"',
  ]);
});

test('a plain div that takes taps is a button, and one that only listens for others is not', async ({
  device,
  show,
}) => {
  await show(`<div class="root">
      <h1>Menu</h1>
      <div onclick="">Attribute</div><p class="listens">Listener</p><p style="cursor: pointer"><b>Cursor</b></p>
      <div tabindex="0">Focusable</div><p class="react">React</p><p class="deaf">Removed</p>
    </div>
    <script>
      const at = (name) => document.querySelector('.' + name), listener = () => {};
      for (const name of ['root', 'listens', 'deaf']) at(name).addEventListener('click', listener);
      at('deaf').removeEventListener('click', listener);
      at('react').__reactProps$1 = { onClick: listener };
    </script>`);
  expect(await outline(device)).toEqual([
    'group',
    '  heading "Menu"',
    '  button "Attribute"',
    '  button "Listener"',
    '  button "Cursor"',
    '  button "Focusable"',
    '  button "React"',
    '  text "Removed"',
  ]);
});

test('an icon button with no name says what it looks like', async ({ device, show }) => {
  await show(`<style>button { width: 48px; height: 48px } #drawn::after { content: '✖' }</style>
    <button><i class="fa-solid fa-trash-can"></i></button>
    <button><svg width="20" height="20"><title>Share</title></svg></button>
    <button><img src="/icons/heart_outline.svg" width="20" height="20"></button>
    <button><span class="material-icons">search</span></button>
    <button id="drawn"></button>
    <button aria-label="Close">×</button>`);
  expect(await outline(device)).toEqual([
    'button hint="trash can icon"',
    'button hint="share icon"',
    'button hint="heart outline icon"',
    'button hint="search icon"',
    expect.stringContaining('hint="✖ icon"'),
    'button "Close"',
  ]);
});

test('a switch with no ARIA state is read as on or off', async ({ device, show }) => {
  await show(`<style>
      .t { display: block; position: relative; width: 50px; height: 26px; border-radius: 13px; background: #ccc }
      .t::after { content: ''; position: absolute; left: 2px; width: 24px; height: 24px; background: #fff }
      .far::after { transform: translateX(22px) }
    </style>
    <label><input type="checkbox" hidden><span class="t"></span>Hidden box</label>
    <p>Class</p><div class="t toggle on" onclick=""></div>
    <p>Data</p><button class="t" data-state="unchecked"></button>
    <p>Knob</p><div class="t" onclick="this.classList.toggle('far')"></div>`);
  expect(await outline(device)).toEqual([
    'switch "Hidden box" checked=false',
    'switch "Class" checked=true',
    'switch "Data" checked=false',
    'switch "Knob" checked=false',
  ]);
  for (const name of ['Hidden box', 'Knob']) {
    await tap(device, name);
    expect(await find(device, name)).toMatchObject({ checked: true });
  }
  const { point } = await find(device, 'Hidden box');
  expect(await device.driver.execute('return __mobileAgent.elementAt(arguments[0]).type', point)).toBe('checkbox');
});

test('a control keeps its price, its badge and its inner controls out of its name', async ({ device, show }) => {
  await show(`<div style="display: flex; gap: 8px" onclick="document.body.innerHTML = 'Opened'">
      <span>Blue Mug</span><button style="flex: 1" onclick="event.stopPropagation()">Add</button><span>$12.00</span>
    </div>
    <div role="tab" class="active" style="display: flex"><span class="badge">3 new</span><span>Cart</span></div>`);
  expect(await outline(device)).toEqual([
    'button "Blue Mug"',
    '  button "Add"',
    '  text "$12.00"',
    'tab "Cart" selected=true',
    '  text "3 new"',
  ]);
  await tap(device, 'Blue Mug');
  expect(await outline(device)).toEqual(['text "Opened"']);
});

test('controls in shadow roots and frames are read and reached', async ({ device, show }) => {
  await show(`<x-note>Slotted</x-note>
    <iframe style="margin: 40px; width: 200px" srcdoc="<p>Framed</p><script>
      document.querySelector('p').addEventListener('click', ({ target }) => (target.textContent = 'Tapped'))
    </script>"></iframe>
    <iframe sandbox srcdoc="Foreign" title="Map"></iframe>
    <script>
      customElements.define('x-note', class extends HTMLElement {
        connectedCallback() { this.attachShadow({ mode: 'closed' }).innerHTML = '<button><slot></slot></button>' }
      });
    </script>`);
  expect(await outline(device)).toEqual(['button "Slotted"', 'button "Framed"', 'canvas "Map"']);
  await tap(device, 'Framed');
  expect(await outline(device)).toContain('button "Tapped"');
});

test("each of a UI kit's controls is one node", async ({ device, show }) => {
  await show(`${IONIC}<ion-app><ion-content>
    <ion-input label="Email" value="ada@example.com"></ion-input>
    <ion-select label="Country" value="fr"><ion-select-option value="fr">France</ion-select-option></ion-select>
    <ion-toggle checked>Dark mode</ion-toggle>
    <ion-checkbox>Gift wrap</ion-checkbox>
    <ion-range aria-label="Budget" max="500" value="200"></ion-range>
    <ion-button id="pay" disabled>Pay</ion-button>
    <ion-button><ion-icon slot="icon-only" name="heart-outline"></ion-icon></ion-button>
  </ion-content></ion-app>`);
  expect(await outline(device)).toEqual([
    'field "Email" value="ada@example.com"',
    'picker "Country" value="France"',
    'switch "Dark mode" checked=true',
    'checkbox "Gift wrap" checked=false',
    'slider "Budget" range={"min":0,"max":500} value="200"',
    'button "Pay" disabled=true id="pay"',
    'button hint="heart outline icon"',
  ]);
  await tap(device, 'Country');
  expect(await outline(device)).toEqual([
    'dialog "Country"',
    '  heading "Country"',
    '  radio "France" checked=true',
    '  group',
    '    button "Cancel"',
    '    button "OK"',
  ]);
});
