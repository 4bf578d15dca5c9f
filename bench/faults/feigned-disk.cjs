// Preloaded where nothing can be mounted. Writes fail below a folder that has a file FOLDER.ENOSPC or FOLDER.EROFS beside it.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const path = require('node:path');

const REASONS = { ENOSPC: 'no space left on device', EROFS: 'read-only file system' };

/** @param {string} file @returns {Error | undefined} */
function faultAt(file) {
  const found = Object.entries(REASONS).find(([code]) => fs.existsSync(`${file}.${code}`));
  if (found) return Object.assign(new Error(found.join(': ')), { code: found[0] });
  return path.dirname(file) === file ? undefined : faultAt(path.dirname(file));
}

const { mkdir, promises } = fs;
const { writeFile } = promises;

Object.assign(fs, {
  /** @param {string} folder @param {...Function} rest The last is the callback. */
  mkdir(folder, ...rest) {
    const fault = faultAt(String(folder));
    return fault ? process.nextTick(() => rest.at(-1)?.(fault)) : Reflect.apply(mkdir, fs, [folder, ...rest]);
  },
});
promises.writeFile = async (file, ...rest) => {
  const fault = typeof file === 'string' ? faultAt(file) : undefined;
  if (!fault) return writeFile(file, ...rest);
  // A full disk still has room for a name.
  if (fault.message.startsWith('ENOSPC')) await writeFile(file, '');
  throw fault;
};
syncBuiltinESMExports();
