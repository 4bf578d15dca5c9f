import type { GoalRecord } from '../../../core/record.js';
import { Fact, Lines } from './parts.js';

/** A goal that passed or failed at once has nothing to say of its tries. */
function triesOf({ tries = [] }: GoalRecord) {
  return tries.length > 1 ? tries : [];
}

export function TriesBadge({ goal }: { goal: GoalRecord }) {
  const { length } = triesOf(goal);
  if (!length) return null;
  if (goal.status === 'passed') return <span class="badge healed">{`Passed on try ${length}`}</span>;
  return <span class="badge neutral">{`${length} tries`}</span>;
}

export function TryHeading({ goal, number = 0 }: { goal: GoalRecord; number?: number }) {
  const status = triesOf(goal)[number - 1]?.status;
  if (!status) return null;
  return (
    <li class={`try ${status === 'passed' ? 'passed' : 'failed'}`}>
      {`Try ${number}`} <b class="flag">{status}</b>
    </li>
  );
}

export function TriesFact({ goal }: { goal: GoalRecord }) {
  const texts = triesOf(goal).map(({ status, reason }, at) => `${at + 1}. ${reason ?? status}`);
  return <Fact label="Tries">{texts.length && <Lines texts={texts} />}</Fact>;
}
