import { EchoSearch } from '../../core/echo.js';
import { HIDDEN, markedValues } from '../../core/secret.js';
import { escapeRegExp } from '../../core/text.js';

/** Commands whose arguments are what they type. */
const TYPING = /^(setValue|addValue|keys|elementSendKeys|sendAlertText|setValueImmediate|sendKeys)$/;
/** WebDriver's codes for keys that type nothing, such as Shift. */
const SPECIAL_KEYS = /[\ue000-\ue05d]/g;
const SPACE_KEY = '\ue00d';
/** How much of a secret's start counts as typing it, should the rest never come. */
const START = 3;
/** A shorter number is in too many addresses and scripts by chance. */
const SHORTEST_CODE = 4;

/** An element, a gesture or a promise is not. */
export function isData(value: unknown): value is object {
  return value instanceof Object && [Array.prototype, Object.prototype].includes(Object.getPrototypeOf(value));
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return isData(value) ? Object.values(value).flatMap(stringsIn) : [];
}

/** What a request types: its text, or the keys that it presses. */
function typedIn(body: unknown): string {
  if (!isData(body)) return '';
  if ('text' in body) return stringsIn(body.text).join('');
  if ('type' in body && body.type === 'keyDown' && 'value' in body) return String(body.value);
  return Object.values(body).map(typedIn).join('');
}

/** Whether the text is the secret, or has a code such as a PIN as a value in an address or in quotes. */
function carries(text: string, secret: string): boolean {
  const isCode = secret.length >= SHORTEST_CODE && /\d/.test(secret);
  return text === secret || (isCode && new RegExp(`[=/'"\`]${escapeRegExp(secret)}(?:$|[&#?/'"\`])`).test(text));
}

/** Finds secrets in what one test's page objects send, also where they send one character at a time. */
export class Typed {
  /** The end of what was typed so far. */
  #tail = '';

  /** The secrets that this request holds, begins or completes. */
  hear(body: unknown): string[] {
    const secrets = [...markedValues()];
    const typed = typedIn(body).replaceAll(SPACE_KEY, ' ').replace(SPECIAL_KEYS, '');
    const all = this.#tail + typed;
    this.#tail = all.slice(-Math.max(1, ...secrets.map(({ length }) => length)));
    const texts = [typed, ...stringsIn(body)];
    // A script may well say "password" of its own accord.
    const isIn = (secret: string) =>
      texts.some((text) => carries(text, secret) || (text.includes(secret) && !new EchoSearch(secret).isOrdinary));
    const isUnderWay = (secret: string) =>
      typed.length === 1 && secret.split('').some((_, at) => at + 1 >= START && all.endsWith(secret.slice(0, at + 1)));
    return secrets.filter((secret) => isIn(secret) || (typed !== '' && all.endsWith(secret)) || isUnderWay(secret));
  }
}

/**
 * The arguments of a command as a title may show them. A title is fixed before the next character is known, so typed
 * text that could be a piece of a secret is hidden, and so is every single character, lest the others stand out.
 */
export function withoutSecrets(command: string, args: unknown[]): unknown[] {
  const secrets = [...markedValues()];
  const isHidden = (arg: unknown) => {
    const texts = typeof arg === 'number' ? [String(arg)] : stringsIn(arg);
    const typed = TYPING.test(command) ? texts.join('') : typedIn(arg);
    const isTyped = (secret: string) => typed.length === 1 || typed.includes(secret) || secret.includes(typed);
    const isCarried = (secret: string) => stringsIn(arg).some((text) => carries(text, secret));
    return secrets.some((secret) => (typed !== '' && isTyped(secret)) || isCarried(secret));
  };
  return args.map((arg) => (isHidden(arg) ? HIDDEN : arg));
}
