import type { Upload } from '../../core/files.js';
import type { Remote } from '../native/remote.js';
import { Storage } from '../native/storage.js';

/** Folders of our own, so that no file of the phone's owner is replaced and then removed. The driver has them scanned. */
const FOLDERS = { picture: '/sdcard/Pictures/mobile-agent', text: '/sdcard/Download/mobile-agent' };

/** The driver hands the path to the phone's shell, where a space or a sign would mean something else. */
function pathOf({ name, kind }: Upload): string {
  return `${FOLDERS[kind]}/${name.replace(/[^\p{L}\p{M}\p{N}._-]/gu, '_')}`;
}

export function androidStorage(remote: Remote): Storage {
  const advice = 'Check that it is unlocked, and that its storage has room.';
  return new Storage(remote, async (file) => [{ remotePath: pathOf(file) }], advice);
}
