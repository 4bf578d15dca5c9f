// What the system tells an app, by way of the web's own interfaces.
import { callSystem } from './dom.js';

let isHidden = false;

export function setHidden(to) {
  isHidden = to;
  document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
}

export function isRightToLeft(element = document.documentElement) {
  return getComputedStyle(element).direction === 'rtl';
}

export function followSystem() {
  Object.defineProperties(document, {
    hidden: { get: () => isHidden },
    visibilityState: { get: () => (isHidden ? 'hidden' : 'visible') },
  });
  // Chromium has one clipboard for all phones.
  const clipboard = {
    readText: () => callSystem('readClipboard'),
    writeText: (text) => callSystem('writeClipboard', text),
  };
  Object.defineProperty(navigator, 'clipboard', { value: clipboard });
  if (new Intl.Locale(navigator.language).getTextInfo().direction === 'rtl') mirror();
}

/** A native layout is mirrored without the app's help. The root element does not exist yet. */
function mirror() {
  const observer = new MutationObserver(() => {
    if (!document.documentElement) return;
    document.documentElement.dir ||= 'rtl';
    observer.disconnect();
  });
  observer.observe(document, { childList: true });
}
