// Turns on the switches that the URL names, as in `/?switch=dead-add-button,new-ids`. Runs before Ionic and the app.
import { bugs } from './bugs.js';
import { extras } from './extras.js';
import { harmless } from './harmless.js';
import { rewordings } from './rewordings.js';

const switches = new Map(Object.entries({ ...bugs, ...harmless, ...rewordings, ...extras }));
const names = new URLSearchParams(location.search).getAll('switch').flatMap((list) => list.split(','));

try {
  for (const name of new Set(names.filter(Boolean))) {
    const turnOn = switches.get(name);
    if (!turnOn) throw new Error(`Unknown switch "${name}"`);
    turnOn();
  }
} catch (error) {
  // A test must not pass against the plain app while it believes that a switch is on.
  document.body.textContent = String(error);
  throw error;
}
