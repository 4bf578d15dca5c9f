import { readFileSync } from 'node:fs';
import { webState, type AppState, type StateContext } from 'playwright-mobile-agent';
import type { Account, State as StoredShop } from '../e2e/app/public/shop/state.js';

type Todo = { id: number; title: string; completed: boolean };

/** What the tasks judge: who is signed in to the shop and Ada's account there, and the todos. */
export type State = { shop: Pick<StoredShop, 'user'> & Account; todos: Todo[] };

/** The same, as the two apps keep it in local storage. */
type Stored = { 'corner-shop': StoredShop; 'todos-vanillajs': { todos: Todo[] } };

const ADA = 'ada@example.com';
const storage = webState({ keys: ['corner-shop', 'todos-vanillajs'] });

/** Every task starts from this, on the phone and offline. */
export const start: State = JSON.parse(readFileSync(new URL('tasks/start.json', import.meta.url), 'utf8'));

async function read(context: StateContext) {
  const { 'corner-shop': shop, 'todos-vanillajs': list } = (await storage.read(context)) as Partial<Stored>;
  return { shop: { user: shop?.user ?? null, ...shop?.accounts[ADA] }, todos: list?.todos ?? [] };
}

function write({ shop: { user, ...account }, todos }: State, context: StateContext) {
  const stored: Stored = { 'corner-shop': { user, accounts: { [ADA]: account } }, 'todos-vanillajs': { todos } };
  return storage.write?.(stored, context);
}

export const appState: AppState = { read, write };
