// Switches for tests and benchmarks other than the one of mutations.
import { products } from '../data/products.js';
import { present } from '../ui/overlays.js';
import { onEach } from './tools.js';

const ASKED_KEY = 'corner-shop-rating-asked';

// Together they make 324 names. None contains the name of a real product, or "mug".
const MAKERS = 'Alder Birch Cedar Dune Elm Fern Grove Heath Isle Juniper Kiln Larch Moss North Opal Pine Quay Reed';
const THINGS =
  'Brush Caddy Carafe Colander Crock Dish Funnel Ladle Mat Napkin Peeler Platter Rack Scoop Sieve Tongs Trivet Tumbler';

/** Asks once for each installation, so not again after a relaunch. */
function askForRating() {
  if (localStorage.getItem(ASKED_KEY)) return;
  localStorage.setItem(ASKED_KEY, 'yes');
  const alert = document.createElement('ion-alert');
  alert.header = 'Enjoying Corner Shop?';
  alert.buttons = [{ text: 'Not now', role: 'cancel' }, { text: 'Rate us' }];
  void present(alert);
}

/** @type {import('./tools.js').Switches} */
export const extras = {
  'rating-prompt': () => onEach('.product-link', askForRating),
  'rating-prompt-late'() {
    onEach('ion-tabs', (tabs) => {
      /** @type {HTMLIonTabsElement} */ (tabs).addEventListener('ionTabsDidChange', ({ detail }) => {
        if (detail.tab === 'cart' || detail.tab === 'settings') askForRating();
      });
    });
  },
  'products-360'() {
    const names = THINGS.split(' ').flatMap((thing) => MAKERS.split(' ').map((maker) => `${maker} ${thing}`));
    const models = [...products];
    for (const [index, name] of names.entries()) {
      const model = models[index % models.length];
      if (model) products.push({ ...model, id: `extra-${index}`, name, description: `The ${name}, made to last.` });
    }
  },
};
