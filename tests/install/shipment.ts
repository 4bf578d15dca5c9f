// The package as it reaches a user: a git URL and a tarball, both of the working tree as it is now.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { ROOT } from '../runner/project.js';

export interface Shipment {
  /** Outside the repo, so that nothing resolves to a package that the user has not installed. */
  folder: string;
  gitURL: string;
  tarball: string;
  /** What the tarball holds. */
  files: string[];
}

const execute = promisify(execFile);
/** `npm test` tells its children where its own project is, and a git hook where its repository is. */
const OF_THE_REPO = /^(npm_(config_local_prefix|package_.*|lifecycle_.*)|GIT_(DIR|INDEX_FILE|WORK_TREE))$/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_THE_REPO.test(name)));

export async function npm(cwd: string, ...args: string[]): Promise<string> {
  // By the environment, which also reaches the install that npm runs inside a git dependency.
  const quick = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };
  const { stdout } = await execute('npm', args, {
    cwd,
    env: { ...env, ...quick },
    shell: process.platform === 'win32',
  });
  return stdout;
}

export const manifestOf = (folder: string) => JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));

/** The version that the repo has, so that no new release of another package can change the outcome. */
export const locked = (name: string) => `${name}@${manifestOf(path.join(ROOT, 'node_modules', name)).version}`;

/** The oldest version that the package says it works with. */
export function oldest(peer: string): string {
  return /[\d.]+/.exec(manifestOf(ROOT).peerDependencies[peer])![0];
}

export async function ship(): Promise<Shipment> {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'install-')));
  const git = (...args: string[]) => execute('git', args, { cwd: folder, env });
  const snapshot = ['--git-dir=origin.git', `--work-tree=${ROOT}`];
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  await git('init', '--bare', 'origin.git');
  await git(...snapshot, 'add', '--all');
  await git(...snapshot, ...author, 'commit', '--quiet', '--no-verify', '--message=Ship');

  // Packing builds dist/ anew, which the other tests are using. So it is done in a clone.
  const clone = path.join(folder, 'clone');
  await git('clone', 'origin.git', clone);
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(clone, 'node_modules'), 'junction');
  const [{ filename, files }] = JSON.parse(await npm(clone, 'pack', '--json', '--foreground-scripts=false'));
  return {
    folder,
    gitURL: `git+${pathToFileURL(path.join(folder, 'origin.git')).href}`,
    tarball: path.join(clone, filename),
    files: files.map((file) => file.path),
  };
}
