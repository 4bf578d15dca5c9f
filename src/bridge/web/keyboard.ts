import type { Key } from '../../core/keys.js';
import type { Chrome } from './chrome.js';

const WEBDRIVER_KEYS: Record<Key, string> = {
  enter: '\uE006',
  tab: '\uE004',
  escape: '\uE00C',
  backspace: '\uE003',
  space: '\uE00D',
  up: '\uE013',
  down: '\uE015',
  left: '\uE012',
  right: '\uE014',
};

export function press({ session }: Chrome, key: Key, times = 1): Promise<void> {
  const stroke = ['keyDown', 'keyUp'].map((type) => ({ type, value: WEBDRIVER_KEYS[key] }));
  const actions = Array.from({ length: times }, () => stroke).flat();
  return session.post('/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
}

/** As a phone's keyboard does it: the text in one piece, then a key with no name for the apps that listen to keys. */
export async function commitText(chrome: Chrome, text: string): Promise<void> {
  if (!(await chrome.send('Input.insertText', { text }))) return;
  await chrome.send('Input.dispatchKeyEvent', { type: 'keyUp', key: 'Unidentified', windowsVirtualKeyCode: 229 });
}
