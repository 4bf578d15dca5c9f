// The way from signing in to the cart is translated. The catalogue and the other pages are in English.
import { translations } from '../data/translations.js';

const [wanted = ''] = navigator.language.split('-');
const words = translations.get(wanted);

export const locale = words ? navigator.language : 'en-US';

/** @param {string} english */
export function t(english) {
  return words?.[english] ?? english;
}

export function applyLanguage() {
  document.documentElement.lang = locale;
  document.documentElement.dir = wanted === 'ar' ? 'rtl' : 'ltr';
}
