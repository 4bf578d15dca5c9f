import { diffWordsWithSpace } from 'diff';
import type { Change, Entry } from '../../../core/record.js';
import { Fact, Lines } from './parts.js';

/** Texts that differ by more words than this are shown whole, since comparing them would stall the page. */
const MOST_EDITS = 200;

function OldAndNew({ was, now }: Change) {
  const parts = diffWordsWithSpace(was, now, { maxEditLength: MOST_EDITS });
  const old = parts?.filter((part) => !part.added).map(({ value, removed }) => (removed ? <del>{value}</del> : value));
  const fresh = parts?.filter((part) => !part.removed).map(({ value, added }) => (added ? <ins>{value}</ins> : value));
  return (
    <dl class="pair">
      <Fact label="Was">{old ?? was}</Fact>
      <Fact label="Now">{fresh ?? now}</Fact>
    </dl>
  );
}

export function Heals({ heals = [], changes = [] }: Pick<Entry, 'heals' | 'changes'>) {
  // A heal that puts one thing for another is also among the sentences.
  const others = heals.filter((heal) => !changes.some(({ was, now }) => heal.includes(was) && heal.includes(now)));
  if (!others.length && !changes.length) return null;
  return (
    <div class="heals healed">
      {changes.map((change) => (
        <OldAndNew {...change} />
      ))}
      <Lines texts={others.map((heal) => `Healed: ${heal}`)} />
    </div>
  );
}
