// Pieces of markup that several pages show.
import { drawings } from '../data/drawings.js';
import { formatPrice, formatShipping } from './format.js';
import { html } from './html.js';
import { t } from './language.js';

/**
 * @import { Product } from '../data/products.js'
 * @import { Totals } from '../shop/pricing.js'
 */

/** @param {string} title */
export function header(title) {
  return html`
    <ion-header>
      <ion-toolbar>
        <ion-buttons slot="start"><ion-back-button></ion-back-button></ion-buttons>
        <ion-title>${title}</ion-title>
      </ion-toolbar>
    </ion-header>
  `;
}

/** @param {Product} product */
export function tile({ drawing, hue }) {
  return html`
    <span class="tile" style="--hue: ${hue}">
      <svg viewBox="0 0 48 48" aria-hidden="true"><path d="${drawings[drawing]}" /></svg>
    </span>
  `;
}

/** @param {{ icon: string, title: string, hint: string }} content */
export function notice({ icon, title, hint }) {
  return html`
    <div class="notice">
      <ion-icon name="${icon}" aria-hidden="true"></ion-icon>
      <h2>${title}</h2>
      <p>${hint}</p>
    </div>
  `;
}

export function loading() {
  return html`<div class="notice"><ion-spinner aria-label="Loading"></ion-spinner></div>`;
}

/** @param {Totals} totals */
export function summary({ subtotal, shipping, total }) {
  return html`
    <dl class="summary">
      <div>
        <dt>${t('Subtotal')}</dt>
        <dd>${formatPrice(subtotal)}</dd>
      </div>
      <div>
        <dt>${t('Shipping')}</dt>
        <dd>${formatShipping(shipping)}</dd>
      </div>
      <div class="total">
        <dt>${t('Total')}</dt>
        <dd>${formatPrice(total)}</dd>
      </div>
    </dl>
  `;
}
