import { locale, t } from './language.js';

const dollars = new Intl.NumberFormat(locale, { style: 'currency', currency: 'USD' });
const days = new Intl.DateTimeFormat(locale, { dateStyle: 'medium' });

/** @param {number} cents */
export function formatPrice(cents) {
  return dollars.format(cents / 100);
}

/** @param {number} cents */
export function formatShipping(cents) {
  return cents === 0 ? t('Free') : formatPrice(cents);
}

/** @param {string} isoDate */
export function formatDate(isoDate) {
  return days.format(new Date(isoDate));
}
