// The app's server, which knows what was really ordered.
import { readFileSync } from 'node:fs';

/** @import { Exchange, Trial } from '../trial.js' */

const ORDER_STATUS = { sound: 201, refusing: 500, dead: 200 };

export const PAGE = {
  status: 200,
  headers: { 'content-type': 'text/html' },
  body: readFileSync(new URL('shop.html', import.meta.url), 'utf8'),
};

/** @param {Trial} trial @param {string} step @returns {Exchange} */
export function appExchange(trial, step) {
  const forward = async () => {
    const status = step === 'order' ? ORDER_STATUS[trial.run.app] : 200;
    trial.progress++;
    if (status === ORDER_STATUS.sound) trial.orders++;
    return { status, body: {} };
  };
  return { place: 'app', body: '', forward };
}
