// Times the example's journeys replayed from their flows, beside the same journeys written in WebdriverIO.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync, copyFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';
import { sparePort } from '../../dist/bridge/appium/port.js';

const FLOWS = fileURLToPath(new URL('../../e2e/flows', import.meta.url));
const CONFIG = fileURLToPath(new URL('playwright.config.ts', import.meta.url));
const CROWD = 2000;

/** @param {string} text */
function parseRounds(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  return Number(text);
}

/**
 * Copies the example's flows, and adds copies under other names until there are `CROWD` files.
 * @param {string} folder
 */
function writeCrowd(folder) {
  cpSync(FLOWS, folder, { recursive: true });
  const web = path.join(folder, 'web');
  const names = readdirSync(web);
  for (let index = names.length; index < CROWD; index++) {
    const name = names[index % names.length];
    if (name) copyFileSync(path.join(web, name), path.join(web, `${index}-${name}`));
  }
}

/** @type {{ rounds: number, grep?: string }} */
const { rounds, grep } = new Command('bench:replay')
  .option('--rounds <n>', 'how often each journey is timed on each side', parseRounds, 1)
  .option('--grep <pattern>', 'only the measurements whose titles match')
  .parse()
  .opts();

const scratch = mkdtempSync(path.join(tmpdir(), 'bench-replay-'));
try {
  const crowd = path.join(scratch, 'flows');
  writeCrowd(crowd);
  const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
  const options = ['--config', CONFIG, '--output', path.join(scratch, 'results')];
  const filter = grep ? ['--grep', `warm-up|${grep}`] : [];
  const env = {
    ...process.env,
    AGENT_FLOWS: 'replay',
    SHOP_PORT: String(await sparePort()),
    BENCH_ROUNDS: String(rounds),
    BENCH_CROWD: crowd,
  };
  const { status } = spawnSync(process.execPath, [playwright, 'test', ...options, ...filter], {
    env,
    stdio: 'inherit',
  });
  process.exitCode = status ?? 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
