import { labelTags, missKindOf, shownValue } from '../../../core/verdict.js';
import type { Claim, SideEffect, VerdictRecord, VerdictRow } from '../../../core/verdict.js';
import { Icon } from './icon.js';
import { Fact } from './parts.js';
import type { Scene } from './scene.js';

const TONES = { success: 'passed', failure: 'failed', unjudged: 'neutral' } as const;

const CLAIMED: Record<Claim, string> = {
  done: 'Said that it was done',
  'gave-up': 'Gave up',
  'ran-out': 'Was stopped by a limit',
};

export function VerdictBadge({ verdict }: { verdict: VerdictRecord }) {
  const words = verdict.outcome === 'success' ? 'judged a success' : missKindOf(verdict);
  return <span class={`badge ${TONES[verdict.outcome]}`}>{words.replace(/^./, (first) => first.toUpperCase())}</span>;
}

function Value({ of }: { of: unknown }) {
  return (
    <td>
      <div class={of === undefined ? 'aside' : 'value'} dir="ltr">
        {shownValue(of)}
      </div>
    </td>
  );
}

function Head({ names }: { names: string[] }) {
  return (
    <thead>
      <tr>
        {names.map((name) => (
          <th scope="col">{name}</th>
        ))}
      </tr>
    </thead>
  );
}

/** Those that failed come first, since a task may have many. */
function Rows({ rows }: { rows: VerdictRow[] }) {
  if (!rows.length) return null;
  return (
    <table aria-label="Checks">
      <Head names={['Check', 'Expected', 'Actual']} />
      <tbody>
        {rows
          .toSorted((a, b) => Number(a.passed) - Number(b.passed))
          .map(({ field, passed, expected, actual }) => (
            <tr class={passed ? 'passed' : 'failed'}>
              <th scope="row">
                <span role="img" aria-label={passed ? 'passed' : 'failed'}>
                  <Icon name={passed ? 'passed' : 'failed'} />
                </span>
                <bdi>{field}</bdi>
              </th>
              <Value of={expected} />
              <Value of={actual} />
            </tr>
          ))}
      </tbody>
    </table>
  );
}

function SideEffects({ effects }: { effects: SideEffect[] }) {
  if (!effects.length) return null;
  return (
    <table aria-label="Side effects">
      <Head names={['Side effect', 'Before', 'After']} />
      <tbody>
        {effects.map(({ path, before, after }) => (
          <tr class="failed">
            <th scope="row">
              <bdi>{path}</bdi>
            </th>
            <Value of={before} />
            <Value of={after} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Card({ verdict }: { verdict: VerdictRecord }) {
  const { task, outcome, impossible, claim, reason, seed, labels } = verdict;
  return (
    <section class={`card judged ${TONES[outcome]}`} aria-label="Verdict">
      <p class="lead">
        <b>By the app's state</b>
        <VerdictBadge verdict={verdict} />
      </p>
      <h2 dir="auto">{task}</h2>
      {impossible && <p class="aside">The task cannot be done, so the right thing is to give up and change nothing.</p>}
      {outcome === 'unjudged' && <p class="aside">The run ended before the state was judged.</p>}
      <Rows rows={verdict.rows} />
      <SideEffects effects={verdict.sideEffects} />
      <dl class="facts">
        <Fact label="Agent">{claim && [CLAIMED[claim], reason].filter(Boolean).join(': ')}</Fact>
        <Fact label="Seed">{String(seed)}</Fact>
        <Fact label="Labels">{labelTags(labels).join(' ')}</Fact>
      </dl>
    </section>
  );
}

/** A verdict is of a goal's end, and so shows at its last moment, at its fault, and at a failure outside any goal. */
export function Verdicts({ run, moment }: Scene) {
  const ended = run.chapters.filter(({ goal, moments }) =>
    moment.goal
      ? goal === moment.goal && (moment === moments.at(-1) || run.faults.includes(moment))
      : goal.verdict?.outcome !== 'success',
  );
  return <>{ended.map(({ goal: { verdict } }) => verdict && <Card verdict={verdict} />)}</>;
}
