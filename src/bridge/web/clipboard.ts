import { DeviceError } from '../../core/errors.js';
import type { Dial } from '../system/system.js';
import type { Parts } from './system.js';

const PERMISSION = 'clipboard-read';

/** Chrome has no command for it, so the page is asked, with the permission lent to it for that moment. */
export function clipboard({ chrome, emulator, navigation }: Parts): Dial<string> {
  async function use(call: string): Promise<string> {
    if (!(await chrome.evaluate<boolean>('isSecureContext'))) {
      throw new DeviceError(
        'Chrome has a clipboard only for a page on https or localhost. Serve the app from there, and have it in front.',
      );
    }
    const before = await emulator.permission(PERMISSION);
    await emulator.setPermissions([PERMISSION], 'granted');
    try {
      return (await chrome.evaluate<string>(`navigator.clipboard.${call}`)) ?? '';
    } finally {
      await emulator.setPermissions([PERMISSION], before);
    }
  }
  const write = async (text: string) => {
    await use(`writeText(${JSON.stringify(text)})`);
  };
  return {
    read: () => use('readText()'),
    write,
    async restore(text) {
      await navigation.launch();
      await write(text);
    },
    advice: 'Check that nothing else on this machine writes to it, as a headed Chrome shares it.',
  };
}
