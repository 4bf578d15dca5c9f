// What a native app can do and a page cannot: `window.phone`, and the data- attributes that stand for its calls.
import { addStyle, callSystem, keyOf, lastShown, tidy } from './dom.js';
import { setValue } from './editing.js';

const OVERLAY = 'ion-alert, ion-action-sheet, ion-modal, ion-popover, dialog';
const BACK_BUTTON = 'ion-back-button, [data-back]';

const phone = {
  requestPermission: (service) => callSystem('requestPermission', service),
  share: (text) => callSystem('share', text),
  open: (appId) => callSystem('open', appId),
  crash: () => callSystem('crash'),
  log: (message) => callSystem('log', message),
  authenticate: () => callSystem('authenticate'),
  launchOptions: () => callSystem('launchOptions'),
  keychain: {
    get: (name) => callSystem('readKeychain', name),
    set: (name, value) => callSystem('writeKeychain', name, value),
  },
};

/** What a tap does, by the attribute of the element that it lands on. */
const TAPS = {
  async 'data-permission'(service, element) {
    const isGranted = await phone.requestPermission(service);
    const output = element.parentElement.querySelector('output');
    if (output) output.value = isGranted ? 'Allowed' : 'Denied';
  },
  'data-share': phone.share,
  'data-open': phone.open,
  'data-crash': phone.crash,
};

export function addNativeFeatures(platform) {
  window.phone = { ...phone, platform };
  addEventListener('click', ({ target, clientY }) => {
    for (const [attribute, act] of Object.entries(TAPS)) {
      const element = target.closest(`[${attribute}]`);
      if (element) void act(element.getAttribute(attribute), element);
    }
    if (target.matches('select[data-wheel]')) turnWheel(target, clientY);
    else if (target.matches('select')) openMenu(target);
  });
  addEventListener('click', (event) => event.target.matches('[type=file]') && void pickFile(event));
  addStyle('select[data-wheel] { height: 150px; min-width: 120px; appearance: none; text-align: center }');
  if (platform === 'android') announceToasts();
}

/** A file input opens the system's picker. */
async function pickFile(event) {
  const input = event.target;
  event.preventDefault();
  const picked = await callSystem('pickFile');
  if (!picked) return;
  const transfer = new DataTransfer();
  const bytes = Uint8Array.from(atob(picked.payload), (character) => character.charCodeAt(0));
  transfer.items.add(new File([bytes], picked.name));
  input.files = transfer.files;
  input.dispatchEvent(new Event('change', { bubbles: true }));
}

/** A tap above or below the middle of a wheel turns it by one. */
function turnWheel(select, y) {
  const { top, height } = select.getBoundingClientRect();
  const option = select.options[select.selectedIndex + Math.floor((3 * (y - top)) / height) - 1];
  if (option) setValue({ key: keyOf(select), value: option.text });
}

/** Chromium draws a select's menu outside the page, where it can be neither seen nor touched. */
function openMenu(select) {
  const menu = document.createElement('dialog');
  menu.style.cssText = 'width: 70vw; max-height: 60vh; padding: 0; border: 0; border-radius: 12px';
  menu.closedBy = 'any';
  for (const { text, selected } of select.options) {
    const choice = Object.assign(document.createElement('div'), { role: 'radio', ariaChecked: selected });
    choice.style.cssText = 'padding: 14px 20px; font: 16px sans-serif';
    choice.append(text);
    choice.addEventListener('click', () => {
      menu.close();
      setValue({ key: keyOf(select), value: text });
    });
    menu.append(choice);
  }
  menu.addEventListener('close', () => menu.remove());
  document.body.append(menu);
  menu.showModal();
}

/** On Android a toast is the system's: it is announced once, and touches pass through it. */
function announceToasts() {
  addStyle('ion-toast, ion-toast::part(container), [data-toast] { pointer-events: none !important }');
  addEventListener('ionToastWillPresent', ({ target }) => void callSystem('toast', target.message));
  new MutationObserver((changes) => {
    const toast = lastShown('[data-toast]');
    const isNew = ({ target, addedNodes }) =>
      toast.contains(target) || [...addedNodes].some((it) => it.contains(toast));
    if (tidy(toast?.textContent) && changes.some(isNew)) void callSystem('toast', tidy(toast.textContent));
  }).observe(document, { subtree: true, childList: true, attributeFilter: ['hidden', 'style', 'class'] });
}

/** Android's Back. False when the app has nothing left to close. */
export function goBack() {
  const overlay = lastShown(OVERLAY);
  const button = lastShown(BACK_BUTTON);
  if (overlay instanceof HTMLDialogElement) overlay.close();
  else if (overlay) void overlay.dismiss(undefined, 'backdrop');
  else if (button) button.click();
  else if (navigation.canGoBack) history.back();
  else return false;
  return true;
}

/** The swipe from the leading edge on iOS, which only a page on a stack answers. */
export function swipeBack() {
  if (!lastShown(OVERLAY)) lastShown(BACK_BUTTON)?.click();
}

/** How a secure screen defeats a screenshot: 'black' or 'fail'. */
export function secrecy() {
  const element = lastShown('[data-secure]');
  return element && (element.dataset.secure || 'black');
}
