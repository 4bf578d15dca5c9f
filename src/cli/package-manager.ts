// The commands of the package manager that a project uses.
import { detect, getUserAgent } from 'package-manager-detector';

export interface PackageManager {
  /** Adds the packages that follow it, for development. */
  add: string;
  /** Runs the command of an installed package. */
  exec: string;
  /** Installs exactly what the lockfile says, on a machine that has only Node and npm. */
  inCI: string[];
}

const NPM: PackageManager = { add: 'npm install --save-dev', exec: 'npx', inCI: ['npm ci'] };
const YARN = { add: 'yarn add --dev', exec: 'yarn' };

const OTHERS: Partial<Record<string, PackageManager>> = {
  pnpm: { add: 'pnpm add --save-dev', exec: 'pnpm exec', inCI: ['corepack enable', 'pnpm install --frozen-lockfile'] },
  yarn: { ...YARN, inCI: ['corepack enable', 'yarn install --frozen-lockfile'] },
  'yarn@berry': { ...YARN, inCI: ['corepack enable', 'yarn install --immutable'] },
  bun: { add: 'bun add --dev', exec: 'bunx', inCI: ['npm install --global bun', 'bun install --frozen-lockfile'] },
};

/** By the lockfile or the manifest, here or above. Where those do not tell, it is the one that started this process. */
export async function packageManagerOf(dir: string): Promise<PackageManager> {
  const agent = (await detect({ cwd: dir }))?.agent ?? getUserAgent();
  return OTHERS[agent ?? 'npm'] ?? NPM;
}

/**
 * Fits the commands in a text, which are written for npm and the usual config, to a project.
 * `npx @scope/name` stays, since it fetches a package that the project does not have.
 */
export function fitCommands(text: string, { add, exec }: PackageManager, configFlag: string): string {
  return text
    .replaceAll(/npx playwright( test|-mobile-agent flows accept)/g, (command) => command + configFlag)
    .replaceAll(/\bnpx (?!@)/g, `${exec} `)
    .replaceAll(NPM.add, add);
}
