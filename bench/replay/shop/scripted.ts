import { account } from '../scripted/account.js';
import { cart } from '../scripted/cart.js';
import { catalogue } from '../scripted/catalogue.js';
import { checkout } from '../scripted/checkout.js';
import type { Phone } from '../scripted/phone.js';
import { settings } from '../scripted/settings.js';
import type { Shop } from './shop.js';

/** The shop by WebdriverIO. Each method checks the effects and the proof of the flow that it stands beside. */
export function scriptedShop(phone: Phone): Shop {
  return {
    ...account(phone),
    ...catalogue(phone),
    ...cart(phone),
    ...checkout(phone),
    ...settings(phone),
    get actions() {
      return phone.actions;
    },
  };
}
