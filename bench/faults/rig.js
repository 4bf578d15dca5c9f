import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { tempLeaks } from './checks/files.js';
import { killIfAlive, Processes } from './checks/processes.js';
import { startDevices } from './devices.js';
import { spoil } from './disk.js';
import { ORDER, REVIEW, START } from './journey.js';
import { startRunner } from './runner.js';
import { seedFlows } from './seeding.js';
import { startStage } from './stage/server.js';
import { Trial } from './trial.js';

/** @import { Process } from './checks/processes.js' */
/** @import { Run, Setup } from './trial.js' */

/** @param {Process} each */
const isAppium = ({ command }) => command.includes('--base-path=') && !command.includes('guard.js');

/** A test with no fault, which has to pass, and leaves the app where the next run starts. @param {Run} run @returns {Run} */
const sequelOf = ({ id }) => ({ id: `after-${id}`, goals: [START], mode: 'replay', app: 'sound' });

/** Runs tests one after another, with servers and a temp folder that no other rig has. So a leak here is its own. */
export class Rig {
  processes = new Processes();
  /** @type {Set<string>} */
  hungSessions = new Set();
  /** Set by `start`. @type {import('./devices.js').Devices} */
  devices = /** @type {never} */ (undefined);
  #folder = mkdtempSync(path.join(tmpdir(), 'faults-'));
  #setup;
  #recording;
  #stage = { url: '', close() {} };
  /** What is to be put right before the next test. @type {(() => unknown)[]} */
  #repairs = [];
  #remove = () => rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  interrupt = () => {};

  /** The first test records the flows that others replay. @param {Setup} setup @param {Run[]} runs */
  constructor(setup, runs) {
    const trialOf = (/** @type {Run} */ run) => new Trial(run, path.join(this.#folder, run.id));
    /** @type {Run} */
    const recording = { id: 'recording', goals: [START, REVIEW, ORDER], mode: 'record', app: 'sound' };
    this.#setup = setup;
    this.trials = [recording, ...runs].flatMap((run) => [run, sequelOf(run)]).map(trialOf);
    this.current = this.#recording = /** @type {Trial} */ (this.trials[0]);
    this.processes.follow(this.#folder);
  }

  async start() {
    process.on('exit', this.#remove);
    this.#stage = await startStage(this);
    await this.#startDevices();
  }

  async stop() {
    await this.devices.stop();
    this.#stage.close();
    process.off('exit', this.#remove);
    this.#remove();
  }

  /** Has one runner do the tests that have not begun, until it is through or a fault ends it. */
  async play() {
    const waiting = this.trials.filter(({ worker }) => !worker);
    const tests = waiting.map(({ run: { fault, ...run }, flowsDir }) => ({
      ...run,
      flowsDir,
      timeouts: fault?.timeouts,
    }));
    const stage = this.#stage.url;
    const appium = this.#setup.server === 'shared' ? `${stage}/appium` : undefined;
    const use = { ...this.devices.use, appium, ledgerDir: path.join(this.#folder, 'results', 'ledger') };
    const env = { ...this.devices.env, TMPDIR: this.#folder };
    const runner = startRunner({ stage, use, tests }, { folder: this.#folder, env });
    this.interrupt = runner.interrupt;
    const report = await runner.finished;
    await this.#repair();
    const played = waiting.filter(({ worker }) => worker);
    if (played.length === 0) throw new Error(`The runner began no test.\n${report.errors.join('\n')}`);
    return { ...report, played, leaks: await this.#sweep() };
  }

  /** @param {Trial} trial @param {number} worker */
  async begin(trial, worker) {
    await this.#repair();
    seedFlows(trial, this.#recording.flowsDir);
    trial.worker = worker;
    if (trial.run.fault) process.stdout.write('·');
    this.current = trial;
  }

  /** @param {Trial} trial */
  async end(trial) {
    trial.endedAt = Date.now();
    await this.processes.look();
  }

  async killAppium() {
    await this.processes.kill(isAppium);
    if (this.#setup.server === 'shared') this.#repairs.push(() => this.devices.stop().then(() => this.#startDevices()));
  }

  /** The flows and the results are both on it. @param {import('./disk.js').Ailment} ailment */
  spoilDisk(ailment) {
    for (const folder of [this.current.flowsDir, path.join(this.#folder, 'results')])
      this.#repairs.push(spoil(folder, ailment));
  }

  async #startDevices() {
    this.devices = await startDevices(this.#setup, `${this.#stage.url}/`);
    const base = URL.canParse(this.devices.url) ? new URL(this.devices.url).pathname : '/';
    if (base !== '/') this.processes.follow(base);
  }

  async #repair() {
    for (const repair of this.#repairs.splice(0)) await repair();
  }

  /** Lists what a runner left behind. Its processes are ended, and so are not counted again. */
  async #sweep() {
    const isShared = this.#setup.server === 'shared';
    const left = await this.processes.lingering(({ command }) => !(isShared && command.includes('--base-path=')));
    for (const { pid } of left) killIfAlive(pid);
    const eldest = left.filter(({ parent }) => !left.some(({ pid }) => pid === parent));
    return [
      ...eldest.map(({ pid, command }) => `the process ${pid}, ${command.slice(0, 100)}`),
      ...(await this.devices.openSessions()).map((id) => `the session ${id} on a phone`),
      ...tempLeaks(this.#folder),
    ];
  }
}
