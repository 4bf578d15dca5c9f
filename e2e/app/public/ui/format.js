const dollars = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
const days = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium' });

/** @param {number} cents */
export function formatPrice(cents) {
  return dollars.format(cents / 100);
}

/** @param {number} cents */
export function formatShipping(cents) {
  return cents === 0 ? 'Free' : formatPrice(cents);
}

/** @param {string} isoDate */
export function formatDate(isoDate) {
  return days.format(new Date(isoDate));
}
