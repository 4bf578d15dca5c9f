import type { Shop } from '../shop/shop.js';
import { byId, type Phone } from './phone.js';

const HIGHEST_BUDGET = 500;

function settingsInPage() {
  const [darkMode = false, orderUpdates = false, newsletter = false] = ['dark-mode', 'order-updates', 'newsletter'].map(
    (id) => document.querySelector(`[data-testid=${id}]`)?.ariaChecked === 'true',
  );
  return { darkMode, orderUpdates, newsletter, monthlyBudget: Number(document.querySelector('ion-range')?.value) };
}

export function settings(phone: Phone) {
  const { driver } = phone;

  async function toggle(id: string, checked: boolean) {
    await phone.tap(byId(id));
    await phone.has(`${byId(id)}[@aria-checked="${checked}"]`);
  }

  return {
    async openSettings() {
      await phone.openTab('settings', 'Settings');
      await phone.picture();
    },

    async swapSubscriptions() {
      await toggle('newsletter', true);
      await toggle('order-updates', false);
      await phone.picture();
    },

    async setBudget(dollars) {
      await phone.step(byId('budget'), async (slider) => {
        const track = slider.shadow$('.range-slider');
        const x = Math.round((await track.getSize('width')) * (dollars / HIGHEST_BUDGET - 0.5));
        await phone.touch(track, x);
      });
      await phone.see(`//ion-note[.="$${dollars}"]`);
      await phone.picture();
    },

    async sortBy(order) {
      await phone.choose('sort', order);
      await phone.hasNo('//ion-action-sheet');
      await phone.until(async () => (await phone.text(byId('sort'))).includes(order));
      await phone.picture();
    },

    async readSettings() {
      const values = await driver.execute(settingsInPage);
      await phone.picture();
      return values;
    },
  } satisfies Partial<Shop>;
}
