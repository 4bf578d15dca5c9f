/** Milliseconds after a document starts in which chromedriver can miss a dialog, and then waits for the page for ever. */
const BLIND_SPELL = 300;

/** Holds back a dialog that a page opens the moment it loads. The page is about to block on it anyway. */
export function delayEarlyDialogs(): void {
  const safeAt = performance.now() + BLIND_SPELL;
  for (const name of ['alert', 'confirm', 'prompt']) {
    const delayed = new Proxy(Reflect.get(globalThis, name), {
      apply(original, self, args) {
        while (performance.now() < safeAt);
        return Reflect.apply(original, self, args);
      },
    });
    Reflect.set(globalThis, name, delayed);
  }
}
