// Sees to it that Chrome and its driver are where the package will look for them.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import which from 'which';
import { findChrome, findChromedriver } from '../dist/bridge/web/binaries.js';
import { messageOf } from '../dist/core/errors.js';
import { run, stop } from './commands.js';

const APT_PACKAGES = ['chromium', 'chromium-driver'];
const HEADLESS_SHELL = 'chromium-headless-shell';
const APT_COMMAND = `sudo apt-get update && sudo apt-get install ${APT_PACKAGES.join(' ')}`;

/** @type {Partial<Record<NodeJS.Platform, string>>} */
const CHROME_COMMANDS = {
  darwin: 'brew install --cask google-chrome',
  win32: 'winget install Google.Chrome',
};

/** Ubuntu has apt too, but its Chromium is only a pointer to a snap, which cannot use a private temp folder. */
function aptHasChromium() {
  const release = existsSync('/etc/os-release') ? readFileSync('/etc/os-release', 'utf8') : '';
  return /^ID(_LIKE)?=.*debian/m.test(release) && !/ubuntu/i.test(release);
}

/**
 * Debian's driver and shell fit only Debian's Chromium.
 * @param {string | undefined} chrome
 */
function aptFits(chrome) {
  return aptHasChromium() && (!chrome || chrome.startsWith('/usr/bin/chromium'));
}

/**
 * Does nothing where it would have to ask for a password.
 * @param {string[]} packages
 */
function installWithApt(packages) {
  const isRoot = process.getuid?.() === 0;
  if (!isRoot && !run('sudo', ['-n', 'true'], { stdio: 'ignore' })) return;
  console.log(`Installing ${packages.join(' and ')} with apt.`);
  const apt = [...(isRoot ? [] : ['-n', 'env']), 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  // An update fails when any one source does, and Chromium's may still have been read.
  for (const args of [['update'], ['install', '--yes', ...packages]]) run(isRoot ? 'env' : 'sudo', [...apt, ...args]);
}

/**
 * @param {string} build
 * @param {string} variable
 */
function download(build, variable) {
  return `npx @puppeteer/browsers install ${build}    (then set ${variable} to the path that it prints)`;
}

/** @param {string} chrome */
function versionOf(chrome) {
  // On Windows, --version opens a window and prints nothing.
  if (process.platform === 'win32') return undefined;
  return /\d+(\.\d+){3}/.exec(spawnSync(chrome, ['--version'], { encoding: 'utf8' }).stdout ?? '')?.[0];
}

function find() {
  try {
    return { chrome: findChrome(), driver: findChromedriver() };
  } catch (error) {
    return stop(messageOf(error));
  }
}

export function ensureChrome() {
  const before = find();
  if (before.chrome && before.driver) return;
  const isAptRight = aptFits(before.chrome);
  if (isAptRight) installWithApt(APT_PACKAGES);

  const { chrome, driver } = find();
  if (!chrome) {
    const command = isAptRight ? APT_COMMAND : CHROME_COMMANDS[process.platform];
    stop(
      `Chrome was not found. Run this, and then try again:\n\n  ${command ?? download('chrome@stable', 'CHROME_PATH')}`,
    );
  }
  if (driver) return;
  const build = `chromedriver@${versionOf(chrome) ?? 'stable'}`;
  const command = isAptRight ? APT_COMMAND : download(build, 'CHROMEDRIVER_PATH');
  console.warn(`No chromedriver was found, so Appium will try to download one. If that fails, run:\n\n  ${command}\n`);
}

/** The tests are quicker with it, and use Chrome where it cannot be had. */
export function tryForHeadlessShell() {
  if (!which.sync(HEADLESS_SHELL, { nothrow: true }) && aptFits(find().chrome)) installWithApt([HEADLESS_SHELL]);
}
