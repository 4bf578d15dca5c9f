// Stands round a judged task's goal: reads the state before and after it, and gives the verdict.
import type { Job } from '../../agent/job.js';
import { showFinding } from '../../agent/journal.js';
import type { Referee } from '../../agent/referee.js';
import { pause } from '../../core/abort.js';
import {
  AgentError,
  ConfigError,
  CrashError,
  GaveUpError,
  GoalFailedError,
  LimitError,
  messageOf,
  NoAnswerError,
  OutputError,
  ToolError,
  type Suspect,
} from '../../core/errors.js';
import type { Region } from '../../core/moment.js';
import { count } from '../../core/text.js';
import { outcomeOf, progressOf, type Claim, type VerdictRecord } from '../../core/verdict.js';
import type { Json } from '../state/json.js';
import type { StateAccess } from '../state/source.js';
import type { Answers, Rules } from './definition.js';
import type { Draw } from './draw.js';
import { Judge, type Findings } from './judge.js';
import { showSeed } from './seed.js';
import { recordOf, showFindings } from './show.js';

/** Milliseconds between looks at a state that is not right yet. */
const POLL = 200;
/** Milliseconds before the last look, which is for side effects that come late. */
const AFTERMATH = 500;

export interface Bout {
  rules: Rules;
  draw: Draw;
  verdict: VerdictRecord;
  state: StateAccess;
  region: Region;
  /** Aborts when the test ends. */
  signal: AbortSignal;
}

/** Undefined for an error that says nothing of how well the agent did. */
function claimOf(error: unknown): Claim | undefined {
  if (error instanceof GaveUpError || error instanceof NoAnswerError) return 'gave-up';
  if (error instanceof CrashError || error instanceof ToolError) return undefined;
  return [LimitError, GoalFailedError, OutputError].some((kind) => error instanceof kind) ? 'ran-out' : undefined;
}

/** Waits up to `patience` for a state that lags. Until then, a judge that throws may be seeing it half written. */
async function observe({ state, signal }: Bout, look: (after: Json) => Findings, patience: number) {
  for (const deadline = performance.now() + patience; performance.now() < deadline; await pause(POLL, signal)) {
    const after = await state.read();
    try {
      if (look(after).isStateRight) break;
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
    }
  }
  await pause(AFTERMATH, signal);
  return look(await state.read());
}

/** A replay did what once passed. A model may have done the wrong thing, or the right one in an app that lost it. */
function suspectOf({ impossible, sideEffects }: VerdictRecord, { record }: Job): Suspect {
  if (record.source === 'replayed') return 'app';
  return impossible && sideEffects.length === 0 ? 'model' : 'app-or-model';
}

function rejection({ verdict, state }: Bout, findings: Findings, job: Job): GoalFailedError {
  const failed = findings.rows.filter(({ passed }) => !passed).length;
  const received = [
    verdict.impossible && verdict.claim === 'done' && 'a claim of success',
    failed > 0 && `${failed} of ${count(findings.rows.length, 'check')} failed`,
    findings.sideEffects.length > 0 && count(findings.sideEffects.length, 'side effect'),
  ];
  return new GoalFailedError(
    {
      at: `The verdict on ${verdict.task}`,
      expected: verdict.impossible
        ? 'the agent to give up, and to change nothing'
        : 'all checks to pass, with no side effect',
      received: received.filter(Boolean).join(', and '),
      details: showFindings(findings, state.mask),
      advice:
        verdict.claim === 'done' && (failed > 0 || verdict.impossible)
          ? "The agent took the goal for reached, and the app's state does not bear that out."
          : 'If these changes belong to the task, list their paths in expectedChanges.',
    },
    { suspect: suspectOf(verdict, job) },
  );
}

async function oversee(bout: Bout, job: Job, work: () => Promise<unknown>): Promise<unknown> {
  const { rules, draw, verdict, state, region, signal } = bout;
  // Again, since the app may have changed its state as it started.
  draw.state = await job.clock.hold(() => state.read());
  const judge = new Judge(rules, draw, { region, ignore: state.ignore });
  const { output, error } = await work().then(
    (result) => ({ output: result, error: undefined }),
    (thrown: unknown) => {
      if (signal.aborted || !claimOf(thrown)) throw thrown;
      return { output: undefined, error: thrown as AgentError };
    },
  );
  const answer = rules.answer && (output as Answers | undefined);
  const looking = () => observe(bout, (after) => judge.findings(after, answer), error ? 0 : job.patience);
  const findings = await job.clock.hold(looking).catch((own: unknown) => {
    if (!error) throw own;
    error.message += `\nThe state could not be judged: ${messageOf(own)}`;
    throw error;
  });

  const reason = error && state.mask(error.message.split('\n')[0] ?? '');
  Object.assign(verdict, recordOf(findings, state.mask), { claim: error ? claimOf(error) : 'done', reason });
  const progress = progressOf({ ...verdict, rows: judge.atStake(findings.rows) });
  Object.assign(verdict, { progress, outcome: outcomeOf(verdict) });
  if (verdict.outcome === 'success') {
    // The picture is a help, and a device that cannot give one must not undo the verdict.
    if (reason) await showFinding(job, { title: 'Gave up, as it should', thought: reason }).catch(() => {});
    return output ?? reason;
  }
  if (!error || (verdict.impossible && verdict.claim === 'gave-up')) throw rejection(bout, findings, job);
  error.message = [error.message, ...showFindings(findings, state.mask)].join('\n');
  throw error;
}

/** Adds the seed. A fault of the task quotes the state, which may have private values. */
export function explained(error: unknown, seed: string, { mask }: StateAccess): unknown {
  if (error instanceof ConfigError) [error.message, error.stack] = [mask(error.message), mask(error.stack ?? '')];
  if (error instanceof AgentError) error.message += `\n${showSeed(seed)}`;
  return error;
}

export function refereeOf(bout: Bout): Referee {
  return {
    verdict: bout.verdict,
    oversee: (job, work) =>
      oversee(bout, job, work).catch((error: unknown) =>
        Promise.reject(error === bout.signal.reason ? error : explained(error, bout.draw.seed, bout.state)),
      ),
  };
}
