import { homedir } from 'node:os';
import path from 'node:path';
import which from 'which';
import { DeviceError } from '../../core/errors.js';

const CHROME_NAMES = ['google-chrome-stable', 'google-chrome', 'chromium', 'chromium-browser', 'chrome'];

export const HOW_TO_GET_CHROME =
  'Install Google Chrome (on Debian: `sudo apt-get install chromium chromium-driver`), or run ' +
  '`npx @puppeteer/browsers install chrome@stable` and set CHROME_PATH to the path that it prints.';

export function howToGetChromedriver(version = '<the version of Chrome>'): string {
  return (
    `Run \`npx @puppeteer/browsers install chromedriver@${version}\` and set CHROMEDRIVER_PATH to the path that it ` +
    'prints (on Debian: `sudo apt-get install chromium chromium-driver`).'
  );
}

export function otherChromedriver(version: string | undefined): string {
  return `Chrome is version ${version}, and chromedriver is for another. ${howToGetChromedriver(version)}`;
}

/** The absolute path of Chrome or Chromium: by CHROME_PATH, on PATH, or where its installer puts it. */
export function findChrome(): string | undefined {
  return named('CHROME_PATH') ?? firstOf([...CHROME_NAMES, ...chromePlaces()]);
}

/** The absolute path of chromedriver, which Appium's driver does not look for by itself. */
export function findChromedriver(): string | undefined {
  const places = ['/usr/lib/chromium', '/usr/lib/chromium-browser', '/opt/homebrew/bin', '/usr/local/bin'];
  return named('CHROMEDRIVER_PATH') ?? firstOf(['chromedriver', ...places.map((place) => `${place}/chromedriver`)]);
}

function chromePlaces(): string[] {
  switch (process.platform) {
    case 'darwin':
      return ['Google Chrome', 'Chromium', 'Google Chrome for Testing'].flatMap((name) =>
        ['/', homedir()].map((root) => path.join(root, 'Applications', `${name}.app`, 'Contents/MacOS', name)),
      );
    case 'win32':
      return ['Google/Chrome', 'Chromium'].flatMap((name) =>
        [process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)'], process.env.LOCALAPPDATA].flatMap((root) =>
          root ? [path.join(root, name, 'Application/chrome.exe')] : [],
        ),
      );
    default:
      return ['/opt/google/chrome/chrome', '/usr/bin/chromium', '/usr/bin/chromium-browser', '/snap/bin/chromium'];
  }
}

/** A wrong variable is an error, since falling back would test with a browser that the user did not ask for. */
function named(variable: string): string | undefined {
  const value = process.env[variable];
  if (!value) return undefined;
  const found = firstOf([value]);
  if (found) return found;
  throw new DeviceError(`${variable} is "${value}", which is not an executable file. Correct it or unset it.`);
}

function firstOf(candidates: string[]): string | undefined {
  for (const candidate of candidates) {
    const found = which.sync(candidate, { nothrow: true });
    if (found) return path.resolve(found);
  }
  return undefined;
}
