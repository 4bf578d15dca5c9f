import { expect, test } from './phone.js';
import { IONIC, outline, PATIENCE, tap } from './reader.js';

test('a look waits for what slides in', async ({ device, show }) => {
  await show(`<button onclick="this.nextElementSibling.style.translate = '0'">Open</button>
    <p style="position: fixed; translate: -100vw; transition: translate 0.6s step-end">Arrived</p>`);
  await tap(device, 'Open');
  expect(await outline(device)).toContain('text "Arrived"');
});

test('a look waits for a search that starts after the last letter', async ({ device, show }) => {
  await show(`<input oninput="setTimeout(async () => document.body.append((await fetch('/')).statusText), 500)">`);
  await tap(device, 'field');
  await device.driver.keys('m');
  expect(await outline(device)).toContain('text "OK"');
});

test('spinners, clocks and decoration do not keep the screen from being at rest', async ({ device, show }) => {
  await show(`<style>@keyframes turn { to { rotate: 1turn } } @keyframes blush { to { color: red } }</style>
    <div class="spinner" style="width: 30px; height: 30px; animation: turn 1s infinite"></div>
    <div style="width: 30px; height: 30px; animation: turn 60s"></div>
    <p style="animation: blush 60s">Welcome</p><time></time>
    <script>setInterval(() => (document.querySelector('time').textContent = Date.now()), 10)</script>`);
  const { moving, nodes } = await device.look(PATIENCE);
  expect(moving).toBeFalsy();
  expect(nodes.map(({ role }) => role)).toEqual(['spinner', 'text', 'text']);
});

test('a screen that is still moving when patience ends is read, and says so', async ({ device, show }) => {
  await show(`<style>@keyframes drift { to { translate: 0 90px } }</style><p style="animation: drift 60s">Adrift</p>`);
  expect(await device.look(100)).toMatchObject({ moving: true, nodes: [{ name: 'Adrift' }] });
});

test('a toast whose whole life is one animation is seen', async ({ device, show }) => {
  await show(`<style>@keyframes life { 0%, 100% { opacity: 0 } 5%, 95% { opacity: 1 } }</style>
    <button onclick="this.nextElementSibling.style.animation = 'life 8s'">Save</button>
    <div class="toast" style="position: fixed; bottom: 0; opacity: 0">Saved</div>`);
  await tap(device, 'Save');
  expect(await outline(device)).toEqual(['button "Save"', 'toast "Saved"']);
});

test('the look after a tap sees the next page of a UI kit, not the one that is leaving', async ({ device, show }) => {
  await show(`${IONIC}<ion-app><ion-nav root="first-page"></ion-nav></ion-app>
    <script>
      const page = (name, html) => customElements.define(name, class extends HTMLElement {
        connectedCallback() { this.innerHTML = '<ion-content>' + html + '</ion-content>' }
      });
      page('first-page', '<ion-nav-link component="next-page"><ion-button>Next</ion-button></ion-nav-link>');
      page('next-page', '<ion-toggle>Arrived</ion-toggle>');
    </script>`);
  await tap(device, 'Next');
  expect(await outline(device)).toEqual(['switch "Arrived" checked=false']);
});

test('a look that may not wait still sees a new text, and a value that a script has set', async ({ device, show }) => {
  await show('<p id="out">Idle</p><input id="box" aria-label="Code">');
  const said = async () => (await device.look(0)).nodes.map(({ name, value }) => value ?? name);
  await outline(device);
  expect(await said()).toEqual(['Idle', '']);

  await device.driver.execute('box.value = "4711"');
  expect(await said()).toEqual(['Idle', '4711']);
  await device.driver.execute('out.textContent = "Busy"');
  expect(await said()).toEqual(['Busy', '4711']);
});
