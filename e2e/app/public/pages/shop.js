import { fetchProducts, findProducts } from '../shop/api.js';
import { account } from '../shop/state.js';
import { find, push, watch } from '../ui/dom.js';
import { create, html, render } from '../ui/html.js';
import { t } from '../ui/language.js';
import { loading, notice } from '../ui/parts.js';
import { productRow } from '../ui/product-row.js';
import { productPage } from './product.js';

/** @import { ProductQuery } from '../shop/api.js' */

const template = html`
  <ion-header>
    <ion-toolbar><ion-title>Corner Shop</ion-title></ion-toolbar>
    <ion-toolbar>
      <ion-searchbar data-testid="search" placeholder="${t('Search products')}" debounce="300"></ion-searchbar>
    </ion-toolbar>
  </ion-header>
  <ion-content>
    <div class="status">${loading()}</div>
    <ion-list></ion-list>
    <ion-infinite-scroll disabled>
      <ion-infinite-scroll-content loading-text="Loading more products"></ion-infinite-scroll-content>
    </ion-infinite-scroll>
  </ion-content>
`;

/** @param {string} search */
function noResults(search) {
  return notice({ icon: 'search', title: 'No products found', hint: `Nothing matches "${search.trim()}".` });
}

export function shopPage() {
  const page = create('div', template);
  const list = find(page, 'ion-list');
  const status = find(page, 'div', '.status');
  const scroller = find(page, 'ion-infinite-scroll');
  /** @type {ProductQuery} */
  let query = { search: '', sort: account().settings.sort, offset: 0 };

  /** @param {ReturnType<typeof findProducts>} result */
  function append({ products, hasMore }) {
    list.append(...products.map((product) => productRow(product, () => push(page, productPage(product)))));
    query = { ...query, offset: query.offset + products.length };
    scroller.disabled = !hasMore;
    render(status, html`${query.offset === 0 && noResults(query.search)}`);
  }

  async function loadMore() {
    const asked = query;
    const result = await fetchProducts(asked);
    // Ionic ignores this once the last page has disabled the scroller, and would then never ask for more again.
    await scroller.complete();
    // A search or a new order of sorting makes an answer on its way out of date.
    if (asked === query) append(result);
  }

  /** @param {Partial<ProductQuery>} changes */
  function startOver(changes) {
    query = { ...query, ...changes, offset: 0 };
    list.replaceChildren();
    append(findProducts(query));
    void find(page, 'ion-content').scrollToTop();
  }

  find(page, 'ion-searchbar').addEventListener('ionInput', ({ detail }) => startOver({ search: detail.value ?? '' }));
  scroller.addEventListener('ionInfinite', () => void loadMore());
  watch(page, () => {
    const { sort } = account().settings;
    if (sort !== query.sort) startOver({ sort });
  });
  void loadMore();
  return page;
}
