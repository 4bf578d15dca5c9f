/** @import { Rig } from './rig.js' */

/**
 * @typedef {'model' | 'look' | 'touch' | 'picture' | 'app'} Place Where a fault can strike.
 * @typedef {{ status: number, body: unknown, headers?: Record<string, string> } | 'reset' | 'silence'} Reply
 *
 * @typedef {object} Exchange A request of the product or the app, on its way to a server.
 * @property {Place} [place]
 * @property {string} body
 * @property {string} [session] The WebDriver session that a command belongs to.
 * @property {() => Promise<Reply>} forward Has the server answer it.
 *
 * @typedef {object} Fault
 * @property {string} name
 * @property {number} weight Its share of the runs.
 * @property {Place[]} places
 * @property {(scene: Exchange & { rig: Rig, trial: Trial }) => Reply | void | Promise<Reply | void>} strike Without a
 *   reply, the request goes on as usual.
 * @property {RegExp} [says] What the test may fail with. A fault without it has to be ridden out.
 * @property {number} [within] Seconds from the strike to the end of the test.
 * @property {boolean | 'sometimes'} [lasts] It also strikes every later request at its place.
 * @property {(body: string) => boolean} [minds] Which requests it can strike.
 * @property {(setup: Setup) => boolean} [suits]
 * @property {Mode[]} [modes]
 * @property {boolean} [blocksSaving]
 * @property {{ goal?: number, model?: number }} [timeouts] Options of the test, in milliseconds.
 *
 * @typedef {{ platform: 'web' | 'android' | 'ios', server: 'shared' | 'own' }} Setup
 * @typedef {'record' | 'extend' | 'replay'} Mode With 'extend', the flows exist but have no route from this start.
 *
 * @typedef {object} Run
 * @property {string} id
 * @property {string[]} goals
 * @property {Mode} mode
 * @property {'sound' | 'refusing' | 'dead'} app
 * @property {Fault} [fault]
 * @property {Moment} [moment]
 * @property {boolean} [keepsWorker] A failure is declared as expected, so the next test inherits the worker's state.
 *
 * @typedef {object} Moment
 * @property {Place} place
 * @property {number} step How many requests the model has had, or else how many steps the app has seen.
 * @property {boolean} isAfter The request is carried out first, so only its answer is affected.
 * @property {boolean} lasts
 */

/** One test, as the servers around it see it. */
export class Trial {
  /** How many the shop has taken. */
  orders = 0;
  /** How many steps of the journey the app has reported. */
  progress = 0;
  /** The files in its flows' folder when it began. @type {Map<string, string>} */
  flowsBefore = new Map();
  /** @type {number | undefined} */
  struckAt;
  /** @type {number | undefined} */
  endedAt;
  /** The worker's process id, once the test has begun. */
  worker = 0;
  /** Tells the test that its time is up. */
  expiry = new AbortController();
  #requests = 0;

  /** @param {Run} run @param {string} flowsDir */
  constructor(run, flowsDir) {
    this.run = run;
    this.flowsDir = flowsDir;
  }

  /** Answers a request, with the fault if its moment has come. @param {Exchange} exchange @param {Rig} rig */
  async serve(exchange, rig) {
    const { fault, moment } = this.run;
    if (!fault || !this.#isDue(exchange)) return exchange.forward();
    this.struckAt ??= Date.now();
    const answer = moment?.isAfter ? await exchange.forward() : undefined;
    return (await fault.strike({ ...exchange, rig, trial: this })) ?? answer ?? exchange.forward();
  }

  /** @param {Exchange} exchange */
  #isDue({ place, body }) {
    const { fault, moment } = this.run;
    const step = place === 'model' ? this.#requests++ : this.progress;
    if (!moment || place !== moment.place || step < moment.step || this.endedAt) return false;
    return (!this.struckAt || moment.lasts) && (fault?.minds?.(body) ?? true);
  }
}
