import { createHash } from 'node:crypto';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../core/errors.js';
import { shownPath } from '../../flows/store/names.js';

export const FILES = {
  overview: 'index.html',
  json: 'summary.json',
  markdown: 'summary.md',
  trajectories: 'trajectories.jsonl',
} as const;

const PLAYERS = 'players';
const PLAYER = /^players\/[\da-f]{20}\.html$/;
/** Names each file as it is written, so that even what a killed run left can be told from a user's files. */
const MANIFEST = 'report-files.txt';
const WAY_OUT = "Set the reporter's outputFolder to a folder of its own.";

/** The manifest is not trusted to name anything else. */
function isReportFile(name: string): boolean {
  return PLAYER.test(name) || Object.values<string>(FILES).includes(name);
}

/** The report's folder, in which it removes and replaces only what it wrote. A fault is a warning. */
export class ReportFolder {
  readonly #dir: string;
  readonly #warn: (warning: string) => void;
  #isCleared = false;

  constructor(dir: string, warn: (warning: string) => void) {
    this.#dir = dir;
    this.#warn = warn;
  }

  /** Removes an earlier run's report, the first time that it is called. */
  clear(): void {
    if (this.#isCleared) return;
    this.#isCleared = true;
    const [manifest, players] = [this.pathOf(MANIFEST), this.pathOf(PLAYERS)];
    if (!existsSync(manifest)) return;
    try {
      const names = readFileSync(manifest, 'utf8').split(/\r?\n/).filter(isReportFile);
      for (const name of [...names, MANIFEST]) rmSync(this.pathOf(name), { force: true });
      if (existsSync(players) && readdirSync(players).length === 0) rmdirSync(players);
    } catch (error) {
      this.#warn(`The last report could not be removed: ${messageOf(error)}`);
    }
  }

  pathOf(name: string): string {
    return path.join(this.#dir, name);
  }

  /** Returns whether it was written. */
  write(name: string, content: string | Buffer): boolean {
    const file = this.pathOf(name);
    if (existsSync(file)) {
      this.#warn(`${shownPath(file)} is not this reporter's, so it was left as it is. ${WAY_OUT}`);
      return false;
    }
    try {
      mkdirSync(path.dirname(file), { recursive: true });
      appendFileSync(this.pathOf(MANIFEST), `${name}\n`);
      writeFileSync(file, content);
      return true;
    } catch (error) {
      // Without the file's name, so that it is one warning however many files fail.
      const [cause] = messageOf(error).split(',');
      this.#warn(`The report could not be written to ${shownPath(this.#dir)} (${cause}). ${WAY_OUT}`);
      return false;
    }
  }

  keepPlayer(key: string, html: Buffer): string | undefined {
    const name = `${PLAYERS}/${createHash('sha256').update(key).digest('hex').slice(0, 20)}.html`;
    return this.write(name, html) ? name : undefined;
  }
}
