import { z } from 'zod/v4';
import { ConfigError } from '../../core/errors.js';
import { knownKeys, parseOptions, text } from '../../core/options.js';
import { quote } from '../../core/text.js';
import { fieldOf, isObject, isSame, type Json } from './json.js';
import { commonFields, type AppState, type StateContext } from './source.js';

/** What `webState` takes. */
export interface WebStateOptions extends Pick<AppState, 'ignore' | 'timeout'> {
  /** The one key of `localStorage` whose value is the state, which is `null` while it is not set. */
  key?: string;
  /** Keys of `localStorage`. The state is an object of those that are set. */
  keys?: string[];
  /** Keys of `sessionStorage`, beside `keys`. */
  session?: string[];
}

interface Entry {
  area: 'localStorage' | 'sessionStorage';
  key: string;
  /** As it is stored, or `null` if it is not set. */
  raw?: string | null;
}

const OUT_OF_REACH =
  "The page in front is not the app's, so its storage is out of reach. Go back to the app first. " +
  "appState.reset runs before the app starts, so in its place use appReset: 'clear', " +
  'or test.beforeEach(({ state }) => state.write(start)).';

const keyList = z.array(text, { error: 'a list of keys.' });
const schema = knownKeys({ key: text, keys: keyList, session: keyList })
  .extend({ ignore: commonFields.ignore, timeout: commonFields.timeout })
  .partial();

function readInPage(entries: Entry[]): (string | null)[] {
  return entries.map(({ area, key }) => window[area].getItem(key));
}

/** It writes again as the page goes, after the app's own listeners, since an app may save on its way out. */
function writeInPage(entries: Entry[]): void {
  const store = () => {
    for (const { area, key, raw } of entries)
      if (typeof raw === 'string') window[area].setItem(key, raw);
      else window[area].removeItem(key);
  };
  store();
  for (const event of ['pagehide', 'visibilitychange', 'unload']) window.addEventListener(event, store);
}

function parsed(raw: string | null | undefined): { value: Json | undefined; isJson: boolean } {
  if (typeof raw !== 'string') return { value: undefined, isJson: false };
  try {
    return { value: JSON.parse(raw) as Json, isJson: true };
  } catch {
    return { value: raw, isJson: false };
  }
}

/** Text is stored bare, unless the app keeps it in quotes. What has not changed keeps its very characters. */
export function stored(value: Json | undefined, former: string | null | undefined): string | null {
  if (value === undefined) return null;
  const old = parsed(former);
  if (isSame(value, old.value)) return former ?? null;
  const isQuoted = old.isJson && typeof old.value === 'string';
  return typeof value === 'string' && !isQuoted ? value : JSON.stringify(value);
}

async function pageOf(context: StateContext) {
  if (context.platform !== 'web')
    throw new ConfigError(
      `webState reads a browser's storage, but the platform is '${context.platform}'. Use httpState, or a read of your own.`,
    );
  // Another site's storage would look like an app that has lost all its data.
  if (!(await context.isAppInFront())) throw new Error(OUT_OF_REACH);
  return context.driver();
}

function entriesOf({ key, keys = [], session = [] }: WebStateOptions): Entry[] {
  const all = [...keys, ...session];
  if ((key === undefined) === (all.length === 0))
    throw new ConfigError("webState needs either { key: 'name' }, or { keys: ['name'] } and { session: ['name'] }.");
  const twice = all.find((each, at) => all.indexOf(each) !== at);
  if (twice) throw new ConfigError(`webState has the key ${quote(twice)} twice.`);
  return [
    ...(key === undefined ? keys : [key]).map((each): Entry => ({ area: 'localStorage', key: each })),
    ...session.map((each): Entry => ({ area: 'sessionStorage', key: each })),
  ];
}

function valuesOf(state: Json, entries: Entry[]): (Json | undefined)[] {
  const known = entries.map(({ key }) => key);
  if (!isObject(state) || Object.keys(state).some((key) => !known.includes(key)))
    throw new ConfigError(`The state of this webState is an object with no keys but ${known.map(quote).join(', ')}.`);
  return known.map((key) => fieldOf(state, key));
}

/**
 * An `appState` for the web platform's `localStorage` and `sessionStorage`. Values that are JSON are parsed.
 *
 * @example
 * use: { appState: webState({ keys: ['cart', 'settings'] }) }
 */
export function webState(options: WebStateOptions): AppState {
  const { ignore, timeout, ...places } = parseOptions(schema, options, 'webState');
  const entries = entriesOf(places);
  const isSingle = places.key !== undefined;
  return {
    ignore,
    timeout,
    async read(context) {
      const page = await pageOf(context);
      const values = (await page.execute(readInPage, entries)).map((raw) => parsed(raw).value);
      return isSingle ? (values[0] ?? null) : Object.fromEntries(entries.map(({ key }, at) => [key, values[at]]));
    },
    async write(state, context) {
      const values = isSingle ? [state ?? undefined] : valuesOf(state, entries);
      const page = await pageOf(context);
      const former = await page.execute(readInPage, entries);
      await page.execute(
        writeInPage,
        entries.map((entry, at) => ({ ...entry, raw: stored(values[at], former[at]) })),
      );
    },
  };
}
