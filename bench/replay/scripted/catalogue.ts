import type { Shop } from '../shop/shop.js';
import { byId, numberIn, type Phone } from './phone.js';

function productRow(product: string): string {
  return `//ion-item[button//h2[.="${product}"]]`;
}

/** One script reads all rows, where `getText` would take a request for every value. */
function listInPage() {
  const rows = [...document.querySelectorAll('[data-testid=product]')].map((row) => ({
    name: row.querySelector('h2')?.textContent ?? '',
    price: row.querySelector('p')?.textContent ?? '',
  }));
  return { rows, hasMore: !document.querySelector('ion-infinite-scroll')?.disabled };
}

export function catalogue(phone: Phone) {
  const { driver } = phone;

  /** Jumps to the end of the list for each further page, until the list ends or has the wanted product. */
  async function loadProducts(wanted?: string) {
    let list: ReturnType<typeof listInPage> = { rows: [], hasMore: true };
    for (;;) {
      const known = list.rows.length;
      await phone.until(async () => (list = await driver.execute(listInPage)).rows.length > known);
      if (!list.hasMore || list.rows.some(({ name }) => name === wanted)) break;
      // Rows that are not laid out yet have no height, so the end is sought until the app says that it is loading.
      await phone.until(() =>
        driver.execute(() => {
          const end = document.querySelector('ion-infinite-scroll');
          end?.scrollIntoView();
          return end?.classList.contains('infinite-scroll-loading');
        }),
      );
    }
    return list.rows.map(({ name, price }) => ({ name, price: numberIn(price) }));
  }

  async function readProducts() {
    const products = await loadProducts();
    await phone.picture();
    return products;
  }

  let added = 0;
  return {
    readProducts,

    async search(query) {
      await phone.type('search', query);
      await phone.hasNo(
        `${byId('product')}//h2[not(contains(translate(., "${query.toUpperCase()}", "${query}"), "${query}"))]`,
      );
      await phone.see(byId('product'));
      await phone.picture();
    },

    async openShop() {
      await phone.openTab('shop', 'Corner Shop');
      await phone.picture();
      return (await readProducts()).map(({ price }) => price);
    },

    async openProduct(product) {
      await loadProducts(product);
      await phone.tap(`${productRow(product)}/button`);
      await phone.see(`//h1[.="${product}"]`);
      await phone.picture();
      const price = numberIn(await phone.text('//strong[@class="price"]'));
      const stock = numberIn(await phone.text('//ion-text[contains(., "in stock")]'));
      await phone.picture();
      return { price, stock };
    },

    async seeAddButton() {
      await phone.see(`${byId('add-to-cart')}[not(@disabled)]`);
      await phone.picture();
    },

    async addToCart(product) {
      await loadProducts(product);
      // An earlier toast may still show, so this step's is known by being another element.
      const earlier = await driver.execute(() => [...document.querySelectorAll('ion-toast')].map(({ id }) => id));
      await phone.tap(`${productRow(product)}${byId('add')}`);
      await phone.has(`${byId('tab-cart')}/ion-badge[.="${++added}"]`);
      await phone.until(() =>
        driver.execute(
          (ids) =>
            [...document.querySelectorAll('ion-toast')].some(
              (toast) => !ids.includes(toast.id) && toast.message === 'Added to cart' && toast.checkVisibility(),
            ),
          earlier,
        ),
      );
      await phone.picture();
    },
  } satisfies Partial<Shop>;
}
