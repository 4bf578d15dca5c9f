import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

/** @typedef {{ pid: number, parent: number, command: string }} Process */

/** All but zombies. @returns {Promise<Process[]>} */
async function running() {
  const { stdout } = await promisify(execFile)('ps', ['-axww', '-o', 'pid=,ppid=,stat=,args='], { maxBuffer: 2 ** 26 });
  const rows = [...stdout.matchAll(/^ *(\d+) +(\d+) +[^Z ]\S* +(.*)$/gm)];
  return rows.map(([, pid, parent, command = '']) => ({ pid: Number(pid), parent: Number(parent), command }));
}

/** @param {Process[]} all @param {Process} ancestor @returns {Process[]} */
function descendantsOf(all, ancestor) {
  return all.filter(({ parent }) => parent === ancestor.pid).flatMap((child) => [child, ...descendantsOf(all, child)]);
}

/** Follows the processes that carry a mark on their command line, and all that they start, also once it is orphaned. */
export class Processes {
  /** @type {Set<string>} */
  #marks = new Set();
  /** Those that ran at the last look. @type {Set<number>} */
  #known = new Set();

  /** @param {string} mark Something that no stranger has, such as the path of a temp folder. */
  follow(mark) {
    this.#marks.add(mark);
  }

  async look() {
    const all = await running();
    const roots = all.filter(
      ({ pid, command }) => this.#known.has(pid) || [...this.#marks].some((mark) => command.includes(mark)),
    );
    const ours = [...new Set(roots.flatMap((root) => [root, ...descendantsOf(all, root)]))];
    this.#known = new Set(ours.map(({ pid }) => pid));
    return ours;
  }

  /** Those that match and are still there after they have had some time to end. @param {(each: Process) => boolean} matches */
  async lingering(matches, patience = 10_000) {
    for (const deadline = Date.now() + patience; ; await sleep(100)) {
      const left = (await this.look()).filter(matches);
      if (left.length === 0 || Date.now() >= deadline) return left;
    }
  }

  /** Kills those of its own that match, and throws if none does. @param {(each: Process) => boolean} matches */
  async kill(matches) {
    const doomed = (await this.look()).filter(matches).map(({ pid }) => pid);
    if (doomed.length === 0) throw new Error('The process that was to be killed is not running.');
    for (const pid of doomed) killIfAlive(pid);
    await this.lingering(({ pid }) => doomed.includes(pid));
  }
}

/** @param {number} pid */
export function killIfAlive(pid, signal = 'SIGKILL') {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended by itself.
  }
}
