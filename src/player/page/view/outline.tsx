import { verbOf, type GoalRecord } from '../../../core/record.js';
import { price, timeSpan } from '../format.js';
import { isBare, type Chapter, type Moment } from '../run/moments.js';
import { phoneOf, toneOf } from '../run/run.js';
import { stopProps, useFollow } from './follow.js';
import { Icon, type IconName } from './icon.js';
import { VerdictBadge } from './judged.js';
import { GoalSourceBadge } from './parts.js';
import type { Scene } from './scene.js';
import { TriesBadge, TryHeading } from './tries.js';

const STATUS_ICONS: Record<GoalRecord['status'], IconName> = {
  passed: 'passed',
  failed: 'failed',
  interrupted: 'stopped',
};

const BULLETS: Record<Moment['kind'], IconName> = { step: 'next', finding: 'seen', note: 'stopped' };

export function GoalName({ goal }: { goal: GoalRecord }) {
  return (
    <>
      {verbOf(goal)}
      <bdi>{goal.goal}</bdi>
    </>
  );
}

function Who({ run, goal }: Pick<Scene, 'run'> & { goal: GoalRecord }) {
  const who = [...new Set([goal.agent, phoneOf(run, goal)])].filter(Boolean).join(' on ');
  return who ? <bdi class="badge neutral">{who}</bdi> : null;
}

/** Where the list is below the step, the step is brought back into view. */
function showTop(): void {
  const main = document.querySelector('main');
  main?.scrollTo(0, 0);
  scrollBy(0, Math.min(0, main?.getBoundingClientRect().top ?? 0));
}

function Row({ row, run, moment, controls }: Scene & { row: Moment }) {
  const { title, duration, thinking } = row.entry;
  const tone = toneOf(run, row);
  const choose = () => {
    controls.show(row);
    showTop();
  };
  return (
    <li>
      <button class={`row ${tone}`} {...stopProps(row === moment)} onClick={choose}>
        <span class="bullet">{row.number ?? <Icon name={BULLETS[row.kind]} />}</span>
        <span class="row-title">
          <bdi>{title}</bdi> {(tone === 'failed' || tone === 'healed') && row.goal && <b class="flag">{tone}</b>}{' '}
          {row.goal && isBare(row.goal) && <Who run={run} goal={row.goal} />}
        </span>
        <span class="row-figures">
          {duration !== undefined && <span>{timeSpan(duration)}</span>}
          {thinking && thinking.cost > 0 && <span class="row-cost">{price(thinking)}</span>}
        </span>
      </button>
    </li>
  );
}

function Goal({ chapter: { goal, moments }, ...scene }: Scene & { chapter: Chapter }) {
  const rows = (
    <ol>
      {moments.map((row, at) => (
        <>
          {row.entry.try !== moments[at - 1]?.entry.try && <TryHeading goal={goal} number={row.entry.try} />}
          <Row {...scene} row={row} />
        </>
      ))}
    </ol>
  );
  if (isBare(goal)) return <li class="chapter bare">{rows}</li>;
  return (
    <li class="chapter">
      <h2>
        <span class={`status ${goal.status === 'passed' ? 'passed' : 'failed'}`} role="img" aria-label={goal.status}>
          <Icon name={STATUS_ICONS[goal.status]} />
        </span>
        <span>
          <GoalName goal={goal} />
        </span>
      </h2>
      <p class="chapter-facts">
        <GoalSourceBadge goal={goal} />
        <TriesBadge goal={goal} />
        {goal.verdict && <VerdictBadge verdict={goal.verdict} />}
        <Who run={scene.run} goal={goal} />
        <span>{timeSpan(goal.duration)}</span>
        {goal.usage.cost > 0 && <span>{price({ ...goal.usage, unpricedTokens: goal.unpricedTokens })}</span>}
      </p>
      {rows}
    </li>
  );
}

/** The goals, each with its steps and findings. */
export function Outline(scene: Scene) {
  const { chapters, failure } = scene.run;
  return (
    <nav class="outline" aria-label="Goals and steps" ref={useFollow(scene.moment)}>
      <ol>
        {chapters.map((chapter) => (
          <Goal {...scene} chapter={chapter} />
        ))}
        {failure && !failure.goal && <Row {...scene} row={failure} />}
      </ol>
    </nav>
  );
}
