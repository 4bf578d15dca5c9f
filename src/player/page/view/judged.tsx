import { labelTags } from '../../../core/labels.js';
import { missKindOf, shownValue } from '../../../core/verdict.js';
import type { Claim, VerdictRecord } from '../../../core/verdict.js';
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

interface Line {
  name: string;
  /** Unset for a side effect, which is no check. */
  passed?: boolean;
  values: [unknown, unknown];
}

function Table({ label, headings, lines }: { label: string; headings: string[]; lines: Line[] }) {
  if (!lines.length) return null;
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th scope="col">{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map(({ name, passed, values }) => {
          const tone = passed ? 'passed' : 'failed';
          return (
            <tr class={tone}>
              <th scope="row">
                {passed !== undefined && (
                  <span role="img" aria-label={tone}>
                    <Icon name={tone} />
                  </span>
                )}
                <bdi>{name}</bdi>
              </th>
              {values.map((value) => (
                <Value of={value} />
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

/** Those that failed come first, since a task may have many. */
function checksOf({ rows }: VerdictRecord): Line[] {
  const sorted = rows.toSorted((a, b) => Number(a.passed) - Number(b.passed));
  return sorted.map(({ field, passed, expected, actual }) => ({ name: field, passed, values: [expected, actual] }));
}

function effectsOf({ sideEffects }: VerdictRecord): Line[] {
  return sideEffects.map(({ path, before, after }) => ({ name: path, values: [before, after] }));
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
      <Table label="Checks" headings={['Check', 'Expected', 'Actual']} lines={checksOf(verdict)} />
      <Table label="Side effects" headings={['Side effect', 'Before', 'After']} lines={effectsOf(verdict)} />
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
