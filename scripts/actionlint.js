// Checks GitHub workflows with actionlint, which it installs from conda-forge where it is missing.
import { readdirSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { ROOT, run } from './commands.js';

/** With shellcheck beside it, actionlint checks the steps' scripts too. */
const PACKAGES = ['actionlint=1.7.12', 'shellcheck'];
const PREFIX = path.join(ROOT, 'node_modules', '.cache', 'actionlint');
const FOLDERS = [path.join(PREFIX, 'bin'), path.join(PREFIX, 'Library', 'bin'), process.env.PATH];
const PATH = FOLDERS.join(path.delimiter);

const HOW_TO_GET_IT = `The workflows were not checked, because actionlint is missing. Do one of these, and run this again:

  Put actionlint on the PATH: brew install actionlint, or see https://github.com/rhysd/actionlint
  Put micromamba on the PATH, with which this installs actionlint by itself: https://mamba.readthedocs.io`;

/** @param {string} program */
function find(program) {
  return which.sync(program, { path: PATH, nothrow: true });
}

function install() {
  const micromamba = find('micromamba');
  if (!micromamba) return null;
  console.log('Installing actionlint from conda-forge with micromamba.');
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  run(micromamba, ['create', '--yes', '--quiet', '--prefix', PREFIX, ...channel, ...PACKAGES]);
  return find('actionlint');
}

/**
 * Says whether every workflow in these folders is sound, and prints what is not.
 * @param {string[]} folders Absolute, or from the repo's root.
 */
export function lintWorkflows(folders) {
  const actionlint = find('actionlint') ?? install();
  if (!actionlint) {
    console.error(HOW_TO_GET_IT);
    return false;
  }
  const files = folders.flatMap((folder) =>
    readdirSync(path.resolve(ROOT, folder)).map((name) => path.join(folder, name)),
  );
  return run(actionlint, files, { env: { PATH } });
}
