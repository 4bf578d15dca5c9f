import { find } from '../ui/dom.js';
import { create, html } from '../ui/html.js';
import { present } from '../ui/overlays.js';
import { notice } from '../ui/parts.js';

const template = html`
  <ion-header>
    <ion-toolbar>
      <ion-title>About</ion-title>
      <ion-buttons slot="end"><ion-button>Close</ion-button></ion-buttons>
    </ion-toolbar>
  </ion-header>
  <ion-content class="about-sheet">
    ${notice({ icon: 'storefront', title: 'Corner Shop', hint: 'Version 1.4.2' })}
    <p>A small shop for kitchen and home. Nothing here is really for sale.</p>
  </ion-content>
`;

export function showAbout() {
  const content = create('div', template);
  const sheet = document.createElement('ion-modal');
  sheet.setAttribute('aria-label', 'About');
  sheet.component = content;
  sheet.breakpoints = [0, 0.5];
  sheet.initialBreakpoint = 0.5;
  find(content, 'ion-button').addEventListener('click', () => void sheet.dismiss());
  void present(sheet);
}
