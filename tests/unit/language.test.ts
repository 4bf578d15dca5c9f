import { expect, test } from '@playwright/test';
import { hasFallenBack, whyForeign } from '../../dist/flows/language.js';
import { isProblem } from '../../dist/screen/problems.js';

const screenOf = (...names) => ({ elements: names.map((name) => ({ name })) });
const GERMAN = screenOf('Willkommen zurück', 'Passwort vergessen?', 'Konto erstellen');
const ENGLISH = screenOf('Welcome back', 'Forgot your password?', 'Create an account');
const why = (was, now, locale, screen = GERMAN) => whyForeign({ was: [was], now: [now], screen }, locale);

test('English in the place of another language is no rewording', () => {
  const cases = [
    ['de-DE', 'Anmelden', 'Sign in'],
    ['de-DE', 'Abmelden', 'Logout'],
    ['de-DE', 'Merkliste', 'Wishlist'],
    ['de-DE', 'Zur Kasse', 'Checkout'],
    ['de-DE', 'In den Warenkorb', 'Add to Warenkorb'],
    ['de-DE', 'Mit Klarna zahlen', 'Pay via Klarna'],
    ['de-DE', '{{product}} hinzugefügt', '{{product}} added'],
    ['de-DE', 'Weiter', 'checkout.next_button'],
    ['de-DE', 'Start', 'Home'],
    ['fr-FR', 'Ajouter au panier', 'Add to cart'],
    ['ar-EG', 'أضف إلى السلة', 'أضف to cart'],
  ];
  expect(
    cases.filter(([locale, was, now]) => !why(was, now, locale)?.includes(`is English, and the locale is ${locale}`)),
  ).toEqual([]);
});

test('so is an app that has fallen back to English as a whole', () => {
  expect(why('Anmelden', 'Sign in', 'de-DE', ENGLISH)).toBe('"Sign in" is English, and the locale is de-DE');
});

test('another script is no rewording, whatever the locale', () => {
  expect(why('Sign in', 'Войти', undefined)).toContain('another script');
  expect(why('تسجيل الدخول', 'Anmelden', 'ar-EG')).toContain('another script');
});

test('other words of the same language are a rewording', () => {
  const cases = [
    ['de-DE', 'Anmelden', 'Einloggen'],
    ['de-DE', 'Hinzufügen', 'In den Korb'],
    ['de-DE', 'Kaufen', 'Jetzt bestellen'],
    ['de-DE', 'Abschicken', 'Senden'],
    ['de-DE', 'Sichern', 'Speichern und weiter'],
    ['fr-FR', 'Ajouter', 'Mettre dans le panier'],
    ['es-ES', 'Añadir', 'Agregar a la cesta'],
    ['ar-EG', 'ادفع', 'ادفع عبر Klarna'],
    ['ja-JP', '購入', 'カートに入れる'],
    ['en-GB', 'Add to basket', 'Add to bag'],
    [undefined, 'Sign in', 'Log in'],
  ];
  expect(cases.filter(([locale, was, now]) => why(was, now, locale))).toEqual([]);
});

test('an app with no translation for the locale is reworded in English', () => {
  expect(why('Sign in', 'Log in', 'de-DE', ENGLISH)).toBeUndefined();
});

test('an error in plain text is known in other languages too', () => {
  const errors = [
    'Zahlung fehlgeschlagen',
    'Ein Fehler ist aufgetreten',
    'Échec du paiement',
    'No se pudo guardar',
    'حدث خطأ ما',
    'Произошла ошибка',
    '支付失败',
  ];
  const others = ['Fehlerfrei gespeichert', 'Tout refuser', 'Errol Street', 'Terror Tales', 'تمت الإضافة'];
  expect([...errors, ...others].filter((text) => isProblem(text))).toEqual(errors);
});

test('a new start is refused only where it is English and the flow is not', () => {
  const german = ['Corner Shop', 'Anmelden', 'Passwort'];
  expect(hasFallenBack({ was: german, now: ['Corner Shop', 'Sign in', 'Password'] }, 'de-DE')).toBe(true);
  expect(hasFallenBack({ was: german, now: ['Corner Shop', 'Einstellungen', 'Abmelden'] }, 'de-DE')).toBe(false);
  expect(hasFallenBack({ was: ['Sign in'], now: ['Settings'] }, 'de-DE')).toBe(false);
  expect(hasFallenBack({ was: [], now: ['Settings'] }, 'de-DE')).toBe(false);
  expect(hasFallenBack({ was: german, now: ['Settings'] }, undefined)).toBe(false);
});
