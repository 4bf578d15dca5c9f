// WebdriverIO's hooks fire for every inner command too, and only once the caller's line has left the stack. So the
// user is handed proxies of the browser and its elements, while WebdriverIO itself goes on using the real ones.
import { types } from 'node:util';
import type { Browser } from 'webdriverio';

export interface Watcher {
  /** How a call reads, such as `setValue('Ada')`. */
  describe(name: string, args: unknown[]): string;
  /** Runs what the user called. */
  command(title: string, work: () => unknown): Promise<unknown>;
  /** Starts a search for elements, which is no step of its own. `ready` is set if it has to wait for its turn. */
  query<T>(work: (ready: Promise<void> | undefined) => T): T;
}

type Method = (...args: unknown[]) => unknown;

const TITLE = Symbol('title');
const QUERY = /\$$|^(next|previous|parent)Element$/;
/** These send nothing themselves. What they return, and what they hand to a callback, is watched in turn. */
const PASSING =
  /^(then|catch|finally|getElements?|entries|(forEach|map|find|findIndex|some|every|filter|reduce)(Series)?)$/;
/** These send nothing, and answer at once. */
const LOCAL = /^(on|once|off|emit|remove(All)?Listeners?|(add|overwrite)Command|addLocatorStrategy|toJSON)$/;

/** What the user wrote to get this browser or element, such as `$('#save')`. Undefined for any other value. */
export function titleOf(value: unknown): string | undefined {
  const title: unknown = value instanceof Object && Reflect.get(value, TITLE);
  return typeof title === 'string' ? title : undefined;
}

export function watched(driver: Browser, watcher: Watcher): Browser {
  return new Watch(watcher).object(driver, 'browser');
}

class Watch {
  readonly #watcher: Watcher;

  constructor(watcher: Watcher) {
    this.#watcher = watcher;
  }

  object<T extends object>(target: T, title: string): T {
    return new Proxy(target, { get: (_, key) => (key === TITLE ? title : this.#member(target, title, key)) });
  }

  #value(value: unknown, title: string): unknown {
    if (!(value instanceof Object) || titleOf(value)) return value;
    // A query's result is a proxy of a promise, on which any command can be chained.
    if (value instanceof Promise)
      return types.isProxy(value) ? this.object(value, title) : value.then((result) => this.#value(result, title));
    if ('selector' in value && 'parent' in value) return this.object(value, title);
    if (!Array.isArray(value) || !value.some((item) => item instanceof Object && 'elementId' in item)) return value;
    return value.map((item) => this.#value(item, title));
  }

  #member(target: object, title: string, key: string | symbol): unknown {
    if (key === Symbol.asyncIterator && target instanceof Promise) return () => this.#each(target, title);
    const member: unknown = Reflect.get(target, key);
    if (typeof key === 'symbol' || key in Object.prototype) return member;
    if (/^\d+$/.test(key)) return this.#value(member, `${title}[${key}]`);
    if (key === 'parent' && member instanceof Object && 'sessionId' in member)
      return this.object(member, 'selector' in member ? `${title}.parent` : 'browser');
    if (typeof member !== 'function' || (Array.isArray(target) && !Object.hasOwn(target, key))) return member;
    return (...args: unknown[]) => this.#call({ target, title, name: key }, member as Method, args);
  }

  #call({ target, title, name }: { target: object; title: string; name: string }, method: Method, args: unknown[]) {
    if (LOCAL.test(name)) return method.apply(target, args);
    if (PASSING.test(name) || (Array.isArray(target) && !QUERY.test(name))) {
      const handed = args.map((arg) => (typeof arg === 'function' ? this.#callback(arg as Method, title) : arg));
      return this.#value(method.apply(target, handed), title);
    }
    const call = this.#watcher.describe(name, args);
    const whole = title === 'browser' && QUERY.test(name) ? call : `${title}.${call}`;
    if (name === 'action') return this.#gesture(method.apply(target, args) as object, whole);
    if (!QUERY.test(name)) {
      const result = this.#watcher.command(whole, () => method.apply(target, args));
      return this.#value(result, whole);
    }
    // A query also runs on the promise of its scope, which is how WebdriverIO chains one to another.
    const found = this.#watcher.query((ready) => method.apply(ready?.then(() => target) ?? target, args));
    return this.#value(found, whole);
  }

  #callback(callback: Method, title: string): Method {
    return (...args) => {
      const own = typeof args[1] === 'number' ? `${title}[${args[1]}]` : title;
      return callback(...args.map((arg, at) => this.#value(arg, at === 0 ? own : title)));
    };
  }

  async *#each(list: Promise<unknown>, title: string): AsyncGenerator {
    yield* this.#value(await list, title) as unknown[];
  }

  /** A gesture is built call by call, and only `perform` sends it. */
  #gesture(builder: object, title: string): object {
    const perform = (Reflect.get(builder, 'perform') as Method).bind(builder);
    return Object.assign(builder, {
      perform: (...args: unknown[]) => this.#watcher.command(`${title}.perform()`, () => perform(...args)),
    });
  }
}
