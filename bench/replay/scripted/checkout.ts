import { Orders, type Address, type Shop } from '../shop/shop.js';
import { byId, numberIn, overlayButton, title, type Phone } from './phone.js';

const EXPRESS = '//ion-radio[@value="express"]';
const ORDER_NUMBER = '//div[@class="notice"]/p[starts-with(., "Order #")]';
const POSTCODE_ERROR = `${byId('address-postcode')}//*[text()="Postcode must be 5 digits"]`;

function ordersInPage() {
  return [...document.querySelectorAll('.orders ion-card')].map((card) => ({
    head: ['h2', 'p', 'ion-badge', '.total dd'].map((part) => card.querySelector(part)?.textContent ?? ''),
    lines: [...card.querySelectorAll('li')].map((line) => [...line.children].map((part) => part.textContent)),
  }));
}

export function checkout(phone: Phone) {
  async function fillIn(address: Address) {
    for (const field of ['name', 'street', 'city', 'postcode'] as const)
      await phone.type(`address-${field}`, address[field]);
  }

  async function chooseCountry(country: string) {
    await phone.choose('address-country', country);
    await phone.has(`${overlayButton(country)}[@aria-checked="true"]`);
    await phone.tap(overlayButton('OK'));
    await phone.until(async () => (await phone.driver.$(byId('address-country')).getProperty('value')) === country);
  }

  return {
    async goToCheckout() {
      await phone.tap(byId('check-out'));
      await phone.see(title('Checkout'));
      await phone.picture();
    },

    async orderExpress(address) {
      await fillIn(address);
      await chooseCountry(address.country);
      await phone.tap(EXPRESS);
      await phone.has(`${EXPRESS}[@aria-checked="true"]`);
      await phone.tap(byId('place-order'));
      await phone.see(title('Order placed'));
      await phone.see(ORDER_NUMBER);
      await phone.picture();
      const number = String(numberIn(await phone.text(ORDER_NUMBER)));
      await phone.picture();
      return number;
    },

    async failToOrder(address) {
      await fillIn(address);
      await phone.tap(byId('place-order'));
      await phone.see(POSTCODE_ERROR);
      await phone.has(`${byId('address-postcode')}//input[@aria-invalid="true"]`);
      await phone.has(title('Checkout'));
      await phone.picture();
    },

    async seePostcodeError() {
      await phone.see(POSTCODE_ERROR);
      await phone.picture();
    },

    async openOrders() {
      await phone.openTab('orders', 'Orders');
      await phone.picture();
      await phone.see('//div[@class="orders"]/ion-card');
      const cards = await phone.driver.execute(ordersInPage);
      await phone.picture();
      const orders = cards.map(({ head: [number = '', date = '', status, total = ''], lines }) => ({
        number: String(numberIn(number)),
        date: new Date(date),
        status,
        lines: lines.map(([product, amount = '']) => ({ product, quantity: numberIn(amount) })),
        total: numberIn(total),
      }));
      return Orders.parse(orders);
    },
  } satisfies Partial<Shop>;
}
