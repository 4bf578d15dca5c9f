import { FlowError, GoalFailedError } from '../../core/errors.js';
import type { GoalRecord } from '../../core/record.js';
import { quote } from '../../core/text.js';
import { spoken } from '../../core/vars.js';
import { showsError } from '../../flows/interruptions.js';
import { isPartOf, popupOf, popupOn, sharesWords, type Popup } from '../../flows/popups.js';
import { labelOf, titleOf } from '../../screen/context.js';
import { fingerprint } from '../../screen/describe.js';
import { isNamed } from '../../screen/pattern.js';
import { elementAt } from '../../screen/screen.js';
import { ask, type Checked } from '../ask.js';
import { howToGetModel, screenLine } from '../failure.js';
import type { Job } from '../job.js';
import { POPUP } from '../prompts/popup.js';
import { goalLines, sections } from '../prompts/shared.js';
import { handle, type Encounter } from './handle.js';
import type { Handler } from './handler.js';

/** How often one popup is dealt with while the goal itself takes no step. */
const MOST_IN_A_ROW = 3;

function hasDialog({ operator }: Job): boolean {
  return titleOf(operator.screen)?.role === 'dialog';
}

function isOwn(popup: Popup, { operator: { screen }, flows, wording }: Job): boolean {
  return isPartOf(popup, flows?.routes ?? [], { screen, wording });
}

/** A route that gets by without the popup shows that the goal is not about it. A denial's route shows no such thing. */
function mayBeAbout({ goal, flows, wording, noModel, isAside }: Job, { handler, popup }: Encounter): boolean {
  const routes = flows?.routes ?? [];
  if (goal.kind === 'step' && !isAside) return popup.elements.some((element) => isNamed(labelOf(element), wording));
  if (isAside || routes.some(({ claim }) => claim !== false)) return false;
  const texts = routes.length || noModel ? [] : popup.elements.map(labelOf);
  return sharesWords(wording, [spoken(handler.claim), ...texts]);
}

/** Watches for the popups that have handlers, through one goal. It goes by the screens that the goal looks at anyway. */
export class Lookout {
  readonly #handlers: Handler[];
  readonly #record: GoalRecord;
  readonly #busy = new Set<Handler>();
  /** The screens on which a model has found none. */
  readonly #cleared = new Set<string>();
  /** Each time that a handler ran, with the number of steps that the goal had taken. */
  readonly #runs: { handler: Handler; after: number }[] = [];
  readonly #asides: GoalRecord[] = [];

  constructor(handlers: Handler[], record: GoalRecord) {
    this.#handlers = handlers;
    this.#record = record;
  }

  /** How many popups have been dealt with. */
  get handled(): number {
    return this.#runs.length;
  }

  /** For the model that acts, so that it points one out. */
  get notice(): string | undefined {
    const claims = this.#ready.map(({ claim }) => spoken(claim));
    return claims.length && !this.#busy.size
      ? `Interruptions, unless the goal is about them: ${claims.join('; ')}`
      : undefined;
  }

  get #ready(): Handler[] {
    return this.#handlers.filter((handler) => handler.timesLeft > 0 && !this.#busy.has(handler));
  }

  /** Whether `dismiss` has something to do. */
  isDue(job: Job): boolean {
    return this.#due(job) !== undefined;
  }

  /** Deals with the recorded popups that are on the screen. Says whether there were any. */
  async dismiss(job: Job): Promise<boolean> {
    const before = this.handled;
    for (let due = this.#due(job); due; due = this.#due(job)) await this.#handle(job, due);
    return this.handled > before;
  }

  /** Also asks a model about a dialog, or about a screen that one has just called interrupted. */
  async inquire(job: Job, isInterrupted = false): Promise<boolean> {
    if (await this.dismiss(job)) return true;
    const [known] = this.#known(job);
    if (job.noModel || job.isAside || !(isInterrupted || known || hasDialog(job))) return false;
    const encounter = isInterrupted && known ? known : await this.#identify(job);
    if (!encounter) return false;
    await this.#handle(job, encounter);
    await this.inquire(job);
    return true;
  }

  /** Adds to a failure what a popup may have had to do with it. */
  explain(error: unknown, job: Job): void {
    const isMiss = error instanceof GoalFailedError || error instanceof FlowError;
    const suspects = this.#ready.filter(({ flow }) => !flow?.routes.length || hasDialog(job));
    if (!isMiss || !job.noModel || suspects.length === 0 || this.#isHandlerAtFault) return;
    const names = suspects.map(({ title }) => quote(title)).join(' or ');
    const known = this.#showing(job).length > 0;
    error.message += known
      ? `\nThe popup was left alone, since the sentence may be about it. If it is not, reword it or the handler's claim.`
      : `\nIf ${names} is in the way, whenSeen has no recording of it as it looks here. ` +
        `Make it come in a run with a model. ${howToGetModel(job, 'record it')}`;
  }

  /** Puts what the handlers did in the goal's record. Until the goal has ended, that holds only its own steps. */
  close(): void {
    const record = this.#record;
    for (const { steps, findings, heals, changes, notes, recorded } of this.#asides.splice(0)) {
      record.steps.push(...steps);
      record.findings.push(...findings);
      record.heals.push(...heals);
      record.notes.push(...notes);
      if (changes) record.changes = [...(record.changes ?? []), ...changes];
      if (heals.length) record.source = 'healed';
      record.recorded ||= recorded;
    }
    record.steps.sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
  }

  /** A handler that has thrown is never taken off the busy ones. */
  get #isHandlerAtFault(): boolean {
    return this.#busy.size > 0;
  }

  #showing(job: Job): Encounter[] {
    return (job.flows ? this.#ready : []).flatMap((handler) =>
      (handler.flow?.routes ?? []).flatMap((route) => {
        const popup = popupOn(job.operator.screen, route, handler.goal.wording);
        return popup ? { handler, popup, route } : [];
      }),
    );
  }

  /** The recorded popups on the screen that are no part of the goal. */
  #known(job: Job): Encounter[] {
    return this.#showing(job).filter(({ popup }) => job.isAside || !isOwn(popup, job));
  }

  #due(job: Job): Encounter | undefined {
    return this.#known(job).find((encounter) => !mayBeAbout(job, encounter));
  }

  /** One question serves all handlers, and no screen is asked about twice. */
  async #identify(job: Job): Promise<Encounter | undefined> {
    const { screen } = job.operator;
    const handlers = this.#ready;
    if (handlers.length === 0 || this.#cleared.has(fingerprint(screen))) return undefined;
    const lines = handlers.map(({ claim }, at) => `${at + 1}. ${spoken(claim)}`);
    const result = await ask(job, POPUP, {
      text: sections(goalLines('Goal', job.wording), `Popups:\n${lines.join('\n')}`, 'Screen:'),
      screen,
      wantsPicture: true,
      check: ({ popup: number, refs }): Checked<Encounter | undefined> => {
        if (number === null) return { value: undefined };
        const handler = handlers[number - 1];
        const popup = popupOf(refs.flatMap((ref) => elementAt(screen, ref) ?? []));
        if (!handler || popup.marks.length === 0) return { problem: 'Give a number of the list, and refs with text.' };
        if (showsError(popup.elements) || isOwn(popup, job)) return { value: undefined };
        return { value: this.#known(job).find((each) => each.handler === handler) ?? { handler, popup } };
      },
    });
    const encounter = 'value' in result ? result.value : undefined;
    if (!encounter) this.#cleared.add(fingerprint(screen));
    return encounter;
  }

  async #handle(job: Job, encounter: Encounter): Promise<void> {
    const { handler } = encounter;
    const after = this.#record.steps.length;
    this.#busy.add(handler);
    if (this.#runs.filter((run) => run.handler === handler && run.after === after).length >= MOST_IN_A_ROW) {
      throw new GoalFailedError({
        expected: `${quote(handler.title)} to stay away once its handler has closed it`,
        received: `it came back ${MOST_IN_A_ROW} times in a row`,
        details: [screenLine(job.operator.screen)],
        advice: "This is likely a fault in the app, unless the handler's goal only puts it off.",
      });
    }
    this.#runs.push({ handler, after });
    await handle(job, encounter, (record) => this.#asides.push(record));
    handler.timesLeft--;
    this.#busy.delete(handler);
  }
}
