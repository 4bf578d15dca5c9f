import type { Shop } from '../shop/shop.js';
import { byId, overlayButton, title, type Phone } from './phone.js';

const REFUSAL = '//p[@role="alert"]';

export function account(phone: Phone) {
  async function submit(email: string, password: string) {
    await phone.type('email', email);
    await phone.type('password', password);
    await phone.tap(byId('sign-in'));
  }

  return {
    async signIn(email, password) {
      await submit(email, password);
      await phone.see(byId('search'));
      await phone.has(title('Corner Shop'));
      await phone.has(`${byId('tab-shop')}[contains(@class, "tab-selected")]`);
      await phone.picture();
    },

    async failToSignIn(email, password) {
      await submit(email, password);
      await phone.see(REFUSAL);
      await phone.picture();
      return phone.text(REFUSAL);
    },

    async signOut() {
      await phone.tap(byId('sign-out'));
      await phone.awaitOverlay(overlayButton('Sign out'));
      await phone.tap(overlayButton('Sign out'));
      await phone.see(byId('sign-in'));
      await phone.hasNo(title('Settings'));
      await phone.picture();
    },

    async seeSignedIn(email) {
      await phone.see(`//ion-label[h2[starts-with(., "Signed in as")]]/p[.="${email}"]`);
      await phone.picture();
    },

    async seeSignInForm() {
      for (const id of ['email', 'password', 'sign-in']) await phone.see(byId(id));
      await phone.picture();
    },
  } satisfies Partial<Shop>;
}
