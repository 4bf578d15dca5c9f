import { createRequire } from 'node:module';
import path from 'node:path';
import { DeviceError } from '../../core/errors.js';

/** The folders of the two packages that a server needs. */
export interface Installation {
  appium: string;
  driver: string;
}

/** Both are optional peers, so the project's own copies come before any that this package can see. */
export function findInstallation(projectDir: string, driverPackage: string): Installation {
  const appium = findPackage('appium', projectDir);
  const driver = findPackage(driverPackage, projectDir);
  if (appium && driver) return { appium, driver };
  const missing = [!appium && 'appium', !driver && driverPackage].filter(Boolean);
  throw new DeviceError(
    `Cannot start Appium: ${missing.join(' and ')} ${missing.length > 1 ? 'are' : 'is'} not installed in ${projectDir}.\n\n` +
      `Run: npm install --save-dev ${missing.join(' ')}\n` +
      'Or set the `appium` option to the URL of a running server.',
  );
}

export function findPackage(name: string, projectDir: string): string | undefined {
  for (const from of [path.resolve(projectDir, 'package.json'), import.meta.url]) {
    try {
      return path.dirname(createRequire(from).resolve(`${name}/package.json`));
    } catch {
      continue;
    }
  }
  return undefined;
}
