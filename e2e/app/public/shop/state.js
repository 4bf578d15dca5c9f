import { pastOrders } from '../data/orders.js';
import { hookable } from '../switches/hooks.js';

/**
 * @import { Order } from '../data/orders.js'
 * @import { User } from '../data/users.js'
 */
/**
 * @typedef {'featured' | 'name' | 'price'} Sort
 * @typedef {{ darkMode: boolean, orderUpdates: boolean, newsletter: boolean, sort: Sort, budget: number }} Settings
 * @typedef {{ id: string, quantity: number }} CartLine
 * @typedef {{ cart: CartLine[], favourites: string[], orders: Order[], settings: Settings, giftCredit?: number }} Account
 * @typedef {{ user: User | null, accounts: Record<string, Account> }} State
 */

const STORAGE_KEY = 'corner-shop';

/** @type {Set<() => void>} */
const listeners = new Set();
let state = load();

/** @returns {State} */
function load() {
  const saved = localStorage.getItem(STORAGE_KEY);
  return saved ? JSON.parse(saved) : { user: null, accounts: {} };
}

/** @param {State} next */
function save(next) {
  state = next;
  localStorage.setItem(STORAGE_KEY, JSON.stringify(state));
  for (const listener of listeners) listener();
}

/**
 * @param {string} email
 * @returns {Account}
 */
function newAccount(email) {
  return {
    cart: [],
    favourites: [],
    orders: pastOrders[email] ?? [],
    settings: { darkMode: false, orderUpdates: true, newsletter: false, sort: 'featured', budget: 200 },
  };
}

/**
 * @param {() => void} listener Called after every change.
 * @returns {() => void} Stops the calls.
 */
export function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function currentUser() {
  return state.user;
}

/** @param {User | null} user */
export function setUser(user) {
  save({ ...state, user });
}

/** The account of whoever is signed in, or an empty one. */
export function account() {
  const email = state.user?.email ?? '';
  return state.accounts[email] ?? newAccount(email);
}

/** @param {Partial<Account>} changes */
export function updateAccount(changes) {
  if (!state.user) return;
  const accounts = { ...state.accounts, [state.user.email]: { ...account(), ...changes } };
  save({ ...state, accounts });
}

export const updateSettings = hookable(
  /** @param {Partial<Settings>} changes */
  (changes) => {
    updateAccount({ settings: { ...account().settings, ...changes } });
  },
);

/** @param {string} id */
export function toggleFavourite(id) {
  const { favourites } = account();
  updateAccount({
    favourites: favourites.includes(id) ? favourites.filter((other) => other !== id) : [...favourites, id],
  });
}
