import { placeOrder } from '../shop/api.js';
import { EXPRESS_SURCHARGE, totalsOf } from '../shop/pricing.js';
import { account } from '../shop/state.js';
import { addressFields, bindAddress } from '../ui/address-form.js';
import { find, watch, whileBusy } from '../ui/dom.js';
import { formatPrice } from '../ui/format.js';
import { create, html, render } from '../ui/html.js';
import { header, summary } from '../ui/parts.js';
import { confirmationPage } from './confirmation.js';

const template = html`
  ${header('Checkout')}
  <ion-content class="grouped">
    <form novalidate>
      <h2 class="section">Address</h2>
      ${addressFields}
      <h2 class="section">Delivery</h2>
      <ion-list inset>
        <ion-radio-group value="standard" aria-label="Delivery">
          <ion-item><ion-radio value="standard">Standard</ion-radio></ion-item>
          <ion-item lines="none"
            ><ion-radio value="express">Express +${formatPrice(EXPRESS_SURCHARGE)}</ion-radio></ion-item
          >
        </ion-radio-group>
      </ion-list>
      <h2 class="section">Extras</h2>
      <ion-list inset>
        <ion-item><ion-checkbox>Gift wrap</ion-checkbox></ion-item>
        <ion-item>
          <ion-textarea
            label="Note"
            label-placement="stacked"
            placeholder="Anything we should know?"
            rows="3"
          ></ion-textarea>
        </ion-item>
      </ion-list>
      <div class="panel totals"></div>
      <ion-button class="ion-margin" type="submit" data-testid="place-order" expand="block">Place order</ion-button>
    </form>
  </ion-content>
`;

export function checkoutPage() {
  const page = create('div', template);
  const form = find(page, 'form');
  const button = find(form, 'ion-button');
  const options = find(form, 'ion-radio-group');
  const readAddress = bindAddress(form);
  const delivery = () => (options.value === 'express' ? 'express' : 'standard');

  function showTotals() {
    const { cart } = account();
    // Placing the order empties the cart while this page is still sliding away.
    if (cart.length > 0) render(find(form, 'div', '.totals'), summary(totalsOf(cart, delivery())));
  }

  async function submit() {
    const fullName = readAddress()?.['name'];
    if (!fullName || account().cart.length === 0) return;
    const nav = page.closest('ion-nav');
    const order = await whileBusy(button, () => placeOrder(delivery()));
    await nav?.push(confirmationPage(order, fullName));
    // Going back must not lead to a form that has been sent.
    if (page.isConnected) await nav?.removeIndex(1);
  }

  watch(page, showTotals);
  options.addEventListener('ionChange', showTotals);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (!button.disabled) void submit();
  });
  return page;
}
