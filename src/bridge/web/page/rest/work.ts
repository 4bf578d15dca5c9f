// Work that the page has begun and that will probably change the screen when it ends.

/** A request that takes longer is more likely a long poll than something the screen waits for. */
const LONGEST = 2000;
const LONGEST_DEBOUNCE = 600;

const deadlines = new Map<object, number>();

/** Counts the page as busy for this long, or until the returned function is called. */
export function beginWork(longest = LONGEST): () => void {
  const key = {};
  forgetOverdue();
  deadlines.set(key, performance.now() + longest);
  return () => deadlines.delete(key);
}

export function isWorking(): boolean {
  forgetOverdue();
  return deadlines.size > 0;
}

function forgetOverdue(): void {
  const now = performance.now();
  for (const [key, deadline] of deadlines) if (deadline <= now) deadlines.delete(key);
}

export function watchWork(view: typeof globalThis): void {
  view.fetch = untilSettled(view.fetch);
  // A fetch resolves with the headers, and the body may be long in coming.
  for (const method of ['json', 'text'] as const) {
    view.Response.prototype[method] = untilSettled(view.Response.prototype[method]);
  }
  watchXhr(view.XMLHttpRequest.prototype);
  watchDebounces(view);
}

function untilSettled<Call extends (...args: never[]) => Promise<unknown>>(call: Call): Call {
  return new Proxy(call, {
    // The page gets the derived promise, so that a rejection it ignores is still reported as unhandled.
    apply: (original, self, args) => Promise.resolve(Reflect.apply(original, self, args)).finally(beginWork()),
  });
}

function watchXhr(prototype: XMLHttpRequest): void {
  prototype.send = new Proxy(Reflect.get(prototype, 'send'), {
    apply(original, request: XMLHttpRequest, args) {
      request.addEventListener('loadend', beginWork(), { once: true });
      return Reflect.apply(original, request, args);
    },
  });
}

/** A short timer that typing starts is how a search field waits for the last letter. */
function watchDebounces(view: typeof globalThis): void {
  view.setTimeout = new Proxy(view.setTimeout, {
    apply(original, self, args: [unknown, number?]) {
      const [, delay = 0] = args;
      if (view.event?.type === 'input' && delay <= LONGEST_DEBOUNCE) beginWork(Number(delay));
      return Reflect.apply(original, self, args);
    },
  });
}
