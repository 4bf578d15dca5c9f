import { account, updateAccount } from '../shop/state.js';
import { find, whileBusy } from '../ui/dom.js';
import { formatPrice } from '../ui/format.js';
import { create, html, render } from '../ui/html.js';
import { header } from '../ui/parts.js';

const template = html`
  ${header('Gifts')}
  <ion-content class="grouped">
    <dl class="panel summary">
      <div class="total">
        <dt>Gift credit</dt>
        <dd class="credit" data-testid="gift-credit"></dd>
      </div>
    </dl>
    <form novalidate>
      <ion-list inset>
        <ion-item>
          <ion-input data-testid="gift-code" label="Code to redeem" label-placement="stacked"></ion-input>
        </ion-item>
      </ion-list>
      <ion-button class="ion-margin redeem" type="submit" expand="block">Redeem</ion-button>
    </form>
    <ion-button class="ion-margin send" expand="block" fill="outline">Send a gift</ion-button>
    <div class="outcome"></div>
  </ion-content>
`;

/** @param {string} code */
function ready(code) {
  return html`
    <p class="ion-margin ion-text-center" role="status">Your gift is ready</p>
    <dl class="panel summary">
      <div>
        <dt>Code for your friend</dt>
        <dd data-testid="sent-code">${code}</dd>
      </div>
    </dl>
  `;
}

/**
 * @param {string} query
 * @returns {Promise<{ code?: string, amount?: number, refusal?: string }>}
 */
async function askServer(query) {
  try {
    return await (await fetch(`/api/gifts${query}`, { method: 'POST' })).json();
  } catch {
    return { refusal: 'The shop cannot be reached' };
  }
}

export function giftsPage() {
  const page = create('div', template);
  const outcome = find(page, 'div', '.outcome');
  const [sendButton, redeemButton] = [find(page, 'ion-button', '.send'), find(page, 'ion-button', '.redeem')];
  const showCredit = () => (find(page, 'dd', '.credit').textContent = formatPrice(account().giftCredit ?? 0));
  /** @param {string | undefined} refusal */
  const refuse = (refusal) => render(outcome, html`<div class="problem"><p role="status">${refusal ?? ''}</p></div>`);

  async function send() {
    outcome.replaceChildren();
    const { code, refusal } = await whileBusy(sendButton, () => askServer(''));
    return code ? render(outcome, ready(code)) : refuse(refusal);
  }

  async function redeem() {
    outcome.replaceChildren();
    const code = encodeURIComponent(find(page, 'ion-input').value ?? '');
    const { amount, refusal } = await whileBusy(redeemButton, () => askServer(`?redeem=${code}`));
    if (!amount) return refuse(refusal);
    updateAccount({ giftCredit: (account().giftCredit ?? 0) + amount });
    showCredit();
    render(outcome, html`<p class="ion-margin ion-text-center" role="status">The gift was added to your credit</p>`);
  }

  showCredit();
  sendButton.addEventListener('click', () => void send());
  find(page, 'form').addEventListener('submit', (event) => {
    event.preventDefault();
    if (!redeemButton.disabled) void redeem();
  });
  return page;
}
