// The smallest app that a goal can change, and a model that knows it.
import { done, tap, yes, type Script } from '../doubles/script.js';

export const COUNTER = `<h1>Counter</h1><p>Count: 0</p>
<button onclick="document.querySelector('p').textContent = 'Count: ' + (window.count = (window.count ?? 0) + 1)">Add</button>`;

/** One tap, in two calls. */
export const addOne = {
  decision: (screen) => done(tap(screen.ref('button "Add"'))),
  verdict: (screen) => yes(screen.cite('text "Count')),
} satisfies Script;

export const IMPORTS = "import { expect, secret, test } from 'playwright-mobile-agent';";
