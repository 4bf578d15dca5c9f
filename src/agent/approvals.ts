import { abortable } from '../core/abort.js';
import { subjectsOf, type Action } from '../core/actions.js';
import { DeniedError, messageOf } from '../core/errors.js';
import type { StepRecord } from '../core/record.js';
import type { ApprovalRequest, Approvals, Decider, Risk } from '../core/risk.js';
import { seconds } from '../core/text.js';
import { startTimer } from '../core/timer.js';
import { Refusal } from '../drive/refusal.js';
import { labelOf, neighboursOf } from '../screen/context.js';
import type { Element } from '../screen/screen.js';
import type { Job } from './job.js';

/** Milliseconds that a decider has to answer, unless it sets its own timeout. */
const EXPIRY = 300_000;

const DOES: Record<Risk, string> = {
  pay: 'pay',
  delete: 'delete something',
  send: 'send something',
  account: 'change an account',
};

/** A no from one of the package's own deciders. Its message is a clause that says why. */
export class Declined extends Error {}

export function wouldDo(title: string, risk: Risk): string {
  return `${title} would ${DOES[risk]}`;
}

/** Resolves to undefined for a yes, and otherwise to why the step was not approved. */
async function askDecider(decider: Decider, request: ApprovalRequest): Promise<string | undefined> {
  const { timeout = EXPIRY } = decider;
  const expiry = new AbortController();
  const timer = timeout ? startTimer(timeout, () => expiry.abort()) : undefined;
  const signal = AbortSignal.any([request.signal, expiry.signal]);
  try {
    const answer: unknown = await abortable(signal, async () => decider.decide({ ...request, signal }));
    if (answer === true) return undefined;
    return answer === false ? 'approvals.decide said no' : 'approvals.decide returned neither true nor false';
  } catch (error) {
    request.signal.throwIfAborted();
    if (error instanceof Declined) return error.message;
    return expiry.signal.aborted
      ? `nobody answered in ${seconds(timeout)}`
      : `approvals.decide threw: ${messageOf(error)}`;
  } finally {
    clearTimeout(timer);
  }
}

/** Which element it is and where it lies, on any screen. */
function identityOf(element: Element): string {
  return JSON.stringify([element.role, element.point, [element, ...neighboursOf(element)].map(labelOf)]);
}

/** One test's approvals. */
export class Approver {
  readonly #approvals: Approvals;
  readonly #approvedApps = new Set<string>();

  constructor(approvals: Approvals) {
    this.#approvals = approvals;
  }

  /** Resolves once the step may be done, and throws if it may not. */
  async clear({ operator, clock, record }: Job, step: StepRecord, action: Action<Element>): Promise<void> {
    const approvals = this.#approvals;
    const { risk, title, thought } = step;
    if (!risk || approvals === 'allow') return;
    const app = operator.screen.app ?? (await operator.send(async ({ appId }) => appId));
    if (this.#approvedApps.has(app)) return;

    const request = { risk, action: title, goal: record.goal, app, thought, signal: clock.signal };
    const why =
      approvals === 'deny' ? "the option approvals is 'deny'" : await clock.hold(() => askDecider(approvals, request));
    if (why) {
      step.effect = 'not done: it was not approved';
      throw new DeniedError(`${wouldDo(title, risk)}, and was not done: ${why}.`, { suspect: 'goal' });
    }
    this.#approvedApps.add(app);
    // A yes can take minutes, and must not land on whatever has taken the target's place.
    const present = new Set((await operator.settle()).elements.map(identityOf));
    if (!subjectsOf(action).every((element) => present.has(identityOf(element))))
      throw new Refusal('The screen changed while the approval was awaited');
  }
}
