import { CAUSES } from '../../../core/failure.js';
import type { ErrorRecord } from '../../../core/record.js';
import { count } from '../../../core/text.js';
import type { Moment } from '../run/moments.js';
import { faultAt, type Run } from '../run/run.js';
import { Icon } from './icon.js';
import { GoalName } from './outline.js';
import { Fact, Verbatim } from './parts.js';
import type { Scene } from './scene.js';

/** As in screen/pattern.ts, which needs Node and so cannot be bundled. */
const ANY_NUMBER = '{{#}}';

/** The error's further lines, such as a list of the screen, are left to the whole message. */
function Comparison({ error, message }: { error: ErrorRecord; message: string }) {
  const { at, expected, received, advice } = error;
  return (
    <>
      {at && <p dir="auto">{at}</p>}
      <dl class="pair">
        <Fact label="Expected">{expected || '(nothing)'}</Fact>
        <Fact label="Received">{received || '(nothing)'}</Fact>
      </dl>
      {expected?.includes(ANY_NUMBER) && (
        <p class="aside">
          <code>{ANY_NUMBER}</code> stands for any number.
        </p>
      )}
      {advice && (
        <p class="advice" dir="auto">
          {advice}
        </p>
      )}
      <details>
        <summary>The whole error</summary>
        <Verbatim>{message}</Verbatim>
      </details>
    </>
  );
}

function leadOf({ status, failure, record }: Run, fault: Moment): string {
  if (!fault.goal) {
    if (status === 'unexpected') return 'The test is marked with test.fail';
    const allPassed = record.goals.length > 0 && record.goals.every((goal) => goal.status === 'passed');
    return allPassed ? 'Every goal passed, but the test did not' : 'The test did not pass';
  }
  const it = fault.goal.kind === 'step' ? 'This step' : 'This goal';
  if (fault.goal.status === 'interrupted') return `${it} was cut short`;
  if (fault === failure) return `${it} failed`;
  return status === 'passed' ? `${it} failed, but the test caught that and passed` : `${it} failed too`;
}

/** The run's own error may say more than its goal's does, such as that time ran out. */
function messageOf({ failure, outcome }: Run, fault: Moment): string | undefined {
  const own = fault.goal?.error?.message;
  return fault === failure ? (outcome?.error ?? own) : own;
}

function LaterErrors({ errors }: { errors: string[] }) {
  if (!errors.length) return null;
  return (
    <details open>
      <summary>{`Then ${count(errors.length, 'more error')}`}</summary>
      {errors.map((error) => (
        <Verbatim>{error}</Verbatim>
      ))}
    </details>
  );
}

function Card({ run, fault }: { run: Run; fault: Moment }) {
  const { goal, entry } = fault;
  const error = goal?.error;
  const message = messageOf(run, fault);
  return (
    <section class={`card failure ${run.status === 'passed' ? 'neutral' : 'failed'}`} aria-label="Failure">
      <p class="lead">
        <b>{leadOf(run, fault)}</b>
        {goal?.status === 'failed' && error?.suspect && <span>Likely cause: {CAUSES[error.suspect]}</span>}
      </p>
      <h2>{goal ? <GoalName goal={goal} /> : entry.title}</h2>
      {error?.expected === undefined ? (
        message && <Verbatim>{message}</Verbatim>
      ) : (
        <Comparison error={error} message={message ?? error.message} />
      )}
      {fault === run.failure && <LaterErrors errors={run.outcome?.laterErrors ?? []} />}
    </section>
  );
}

/** What went wrong here, or else the way back to what did. */
export function Failure({ run, moment, controls }: Scene) {
  const { failure } = run;
  const fault = faultAt(run, moment);
  if (fault) return <Card run={run} fault={fault} />;
  if (!failure) return null;
  return (
    <button class="failure to-failure failed" onClick={() => controls.show(failure)}>
      <b>Go to the failure</b>
      <span>{failure.goal ? <GoalName goal={failure.goal} /> : failure.entry.title}</span>
      <Icon name="next" />
    </button>
  );
}
