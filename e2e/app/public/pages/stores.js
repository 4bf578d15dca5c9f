import { find } from '../ui/dom.js';
import { create, html, render } from '../ui/html.js';
import { showToast } from '../ui/overlays.js';
import { header, notice } from '../ui/parts.js';

const STORES = [
  { name: 'Corner Shop Soho', street: '12 Berwick Street, London', latitude: 51.5136, longitude: -0.1347 },
  { name: 'Corner Shop Mitte', street: 'Auguststraße 24, Berlin', latitude: 52.5271, longitude: 13.3985 },
  { name: 'Corner Shop Brooklyn', street: '88 Court Street, New York', latitude: 40.6913, longitude: -73.9917 },
];
const PICKUP_CODE = 'CS-4821';

const template = html`
  ${header('Find a store')}
  <ion-content class="grouped">
    <ion-list class="offline" inset hidden>
      <ion-item color="warning" style="--background: var(--ion-color-warning)">
        <ion-icon slot="start" name="cloud-offline" aria-hidden="true"></ion-icon>
        <ion-label>You are offline</ion-label>
      </ion-item>
    </ion-list>
    <div class="nearest"></div>
    <ion-list inset>
      <ion-item>
        <ion-label>Pickup code</ion-label>
        <ion-note slot="end"></ion-note>
      </ion-item>
      <ion-item class="show" button detail="false"><ion-label color="primary">Show code</ion-label></ion-item>
      <ion-item class="copy" button detail="false"><ion-label color="primary">Copy code</ion-label></ion-item>
    </ion-list>
  </ion-content>
`;

/** @param {GeolocationCoordinates} here */
function nearestTo({ latitude, longitude }) {
  const squeeze = Math.cos((latitude * Math.PI) / 180);
  /** @param {(typeof STORES)[number]} store */
  const distance = (store) => Math.hypot(store.latitude - latitude, (store.longitude - longitude) * squeeze);
  return STORES.reduce((best, store) => (distance(store) < distance(best) ? store : best));
}

export function storesPage() {
  const page = create('div', template);
  const leaving = new AbortController();
  const { signal } = leaving;

  const nearest = find(page, 'div', '.nearest');
  render(nearest, notice({ icon: 'location', title: 'Where are you?', hint: 'Share your location to find a store.' }));
  const watcher = navigator.geolocation.watchPosition(({ coords }) => {
    const { name, street } = nearestTo(coords);
    render(nearest, notice({ icon: 'storefront', title: name, hint: street }));
  });

  const showNetwork = () => (find(page, 'ion-list', '.offline').hidden = navigator.onLine);
  for (const event of ['online', 'offline']) addEventListener(event, showNetwork, { signal });
  showNetwork();

  // As a bank does, the shop hides the code whenever it leaves the screen.
  const code = find(page, 'ion-note');
  const hideCode = () => (code.textContent = 'Hidden');
  document.addEventListener('visibilitychange', hideCode, { signal });
  hideCode();
  find(page, 'ion-item', '.show').addEventListener('click', () => (code.textContent = PICKUP_CODE));
  find(page, 'ion-item', '.copy').addEventListener('click', () => {
    void navigator.clipboard.writeText(PICKUP_CODE).then(() => showToast('Code copied'));
  });

  page.addEventListener('ionViewWillUnload', () => {
    leaving.abort();
    navigator.geolocation.clearWatch(watcher);
  });
  return page;
}
