import { find } from '../ui/dom.js';
import { create, html } from '../ui/html.js';
import { present } from '../ui/overlays.js';
import { header, notice } from '../ui/parts.js';

const POINTS = { start: 120, daily: 10, voucher: 100 };

const template = html`
  ${header('Rewards')}
  <ion-content class="grouped">
    ${notice({ icon: 'storefront', title: `${POINTS.start} points`, hint: 'Every visit counts' })}
    <ion-list inset>
      <ion-item>
        <ion-label>
          <h3>Daily bonus</h3>
          <p>Ten points a day</p>
        </ion-label>
        <ion-button class="collect" slot="end" size="default">Collect</ion-button>
      </ion-item>
      <ion-item>
        <ion-label>
          <h3>Free shipping</h3>
          <p class="voucher">For ${POINTS.voucher} points</p>
        </ion-label>
        <ion-button class="redeem" slot="end" size="default">Redeem</ion-button>
        <ion-button class="show" slot="end" size="default">Show code</ion-button>
      </ion-item>
    </ion-list>
  </ion-content>
`;

/** @param {{ header: string, message: string, buttons: { text: string, role?: string }[] }} content */
function ask(content) {
  return present(Object.assign(document.createElement('ion-alert'), content));
}

async function askForRating() {
  const answer = await ask({
    header: 'How are we doing?',
    message: 'Rate us in the store. It takes a minute.',
    buttons: [{ text: 'Not now', role: 'cancel' }, { text: 'Rate us' }],
  });
  if (answer !== 'cancel') return;
  await ask({
    header: 'Another time?',
    message: 'We can remind you next week.',
    buttons: [{ text: 'No thanks' }, { text: 'Remind me' }],
  });
}

/** Like many apps, it asks for a rating at the first happy moment, whichever that is. */
export function rewardsPage() {
  const page = create('div', template);
  const button = (/** @type {string} */ name) => find(page, 'ion-button', `.${name}`);
  const show = button('show');
  show.remove();
  let points = POINTS.start;
  let hasAsked = false;

  /** @param {number} change */
  async function book(change) {
    points += change;
    find(page, 'h2').textContent = `${points} points`;
    if (hasAsked) return;
    hasAsked = true;
    await askForRating();
  }

  button('collect').addEventListener('click', () => {
    button('collect').disabled = true;
    void book(POINTS.daily);
  });
  button('redeem').addEventListener('click', () => {
    // The prompt takes a moment to load, and would swallow a tap on a button that came before it.
    const place = document.createComment('');
    button('redeem').replaceWith(place);
    void book(-POINTS.voucher).then(() => place.replaceWith(show));
  });
  show.addEventListener('click', () => {
    show.remove();
    find(page, 'p', '.voucher').textContent = 'Your code is SHIP-FREE';
  });
  return page;
}
