import { unescape } from 'node:querystring';
import { isRecord } from '../../core/json.js';
import { escapeRegExp } from '../../core/text.js';

export interface Credentials {
  user: string;
  key: string;
  /** Where the user gave them, for an error that has to send them there. */
  source: string;
}

export const URL_CREDENTIALS = 'the credentials in the `appium` option, which go as https://user:key@host/path';
const HIDDEN = '[hidden]';
const SECRET_NAME = /(access_?key|api_?key|password|secret|token)$/i;
/** Anything shorter may be part of an ordinary word, and is hidden only where it stands alone. */
const DISTINCT_LENGTH = 8;

export function credentialsIn({ username, password }: URL): Credentials | undefined {
  if (!username && !password) return undefined;
  return { user: unescape(username), key: unescape(password), source: URL_CREDENTIALS };
}

export function tokenOf({ user, key }: Credentials): string {
  return Buffer.from(`${user}:${key}`).toString('base64');
}

/** Takes credentials out of what a server says, since some repeat the request in an error or in their capabilities. */
export class Censor {
  readonly #search: RegExp | undefined;

  constructor(credentials: Credentials | undefined, capabilities: unknown) {
    const keys = [...(credentials ? [credentials.key, tokenOf(credentials)] : []), ...secretsIn(capabilities)];
    const searches = [
      ...keys.flatMap(formsOf).map((form) => (form.length < DISTINCT_LENGTH ? alone(form) : escapeRegExp(form))),
      // A user's name is often the company's, and so part of the app's id.
      ...formsOf(credentials?.user ?? '').map(alone),
    ].sort((a, b) => b.length - a.length);
    this.#search = searches.length ? new RegExp(searches.join('|'), 'g') : undefined;
  }

  /** Every text within the value is censored. */
  hide<T>(value: T): T {
    if (!this.#search) return value;
    if (typeof value === 'string') return value.replace(this.#search, HIDDEN) as T;
    if (Array.isArray(value)) return value.map((item: unknown) => this.hide(item)) as T;
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.hide(item)])) as T;
  }
}

function formsOf(secret: string): string[] {
  return secret ? [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)] : [];
}

function alone(text: string): string {
  return String.raw`(?<![\w.-])${escapeRegExp(text)}(?![\w-]|\.\w)`;
}

function secretsIn(value: unknown): string[] {
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([name, item]) => {
    if (typeof item !== 'string') return secretsIn(item);
    if (SECRET_NAME.test(name)) return [item];
    return URL.canParse(item) ? [unescape(new URL(item).password)] : [];
  });
}
