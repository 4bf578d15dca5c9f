// Runs in the page before the app does. The phone calls what is on `window.__app`.
import { closeKeyboard, focus, keepFocusInFields, makeRoomForKeyboard, setValue, wantedKeyboard } from './editing.js';
import { idle, watchChanges } from './idle.js';
import { addNativeFeatures, goBack, secrecy, swipeBack } from './native.js';
import { drag } from './scrolling.js';
import { followSystem, isRightToLeft, setHidden } from './system.js';
import { readWidgets } from './widgets.js';

/** @param overlap How much of the page a keyboard would cover. */
function glance(overlap) {
  const keyboard = wantedKeyboard();
  makeRoomForKeyboard(keyboard ? overlap : 0);
  const isDark = document.documentElement.classList.contains('ion-palette-dark');
  return { keyboard, isDark, isMirrored: isRightToLeft(), secrecy: secrecy() };
}

window.__app = {
  glance,
  look: (overlap) => ({ ...glance(overlap), ...readWidgets() }),
  closeKeyboard,
  drag,
  focus,
  goBack,
  idle,
  setHidden,
  setValue,
  swipeBack,
};

keepFocusInFields();
watchChanges();
followSystem();
addNativeFeatures(window.__platform);
