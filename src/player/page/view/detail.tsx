import type { GoalRecord, Thinking } from '../../../core/record.js';
import type { Risk } from '../../../core/risk.js';
import { count } from '../../../core/text.js';
import { clockTime, price, timeSpan, whole } from '../format.js';
import { sourceOf } from '../run/moments.js';
import { describeDevice } from '../run/panes.js';
import type { Run } from '../run/run.js';
import { Heals } from './heals.js';
import { GoalName } from './outline.js';
import { Fact, GoalSourceBadge, Lines, SourceBadge, Verbatim } from './parts.js';
import type { Scene } from './scene.js';
import { whyUntold } from './told.js';
import { TriesBadge, TriesFact } from './tries.js';
import { Figures } from './usage.js';

const RISKS: Record<Risk, string> = { pay: 'Pays', delete: 'Deletes', send: 'Sends', account: 'Changes an account' };

function describeThinking(thinking: Thinking): string {
  const { calls, duration, inputTokens, outputTokens } = thinking;
  const tokens = `${whole(inputTokens)} tokens in, ${whole(outputTokens)} out`;
  return `${price(thinking)} · ${count(calls, 'call')} in ${timeSpan(duration)} · ${tokens}`;
}

export function StepCard({ moment, controls }: Scene) {
  const { entry, number, time } = moment;
  const source = sourceOf(moment);
  // A scripted step has no goal's card to show them.
  const notes = source === 'scripted' ? moment.goal?.notes : undefined;
  const took = entry.duration === undefined ? '' : `${timeSpan(entry.duration)}, `;
  return (
    <section class="card step" aria-label="Step">
      <p class="lead">
        <b>{moment.kind === 'step' ? `Step ${number ?? ''}`.trim() : 'Observed'}</b>
        {entry.risk && <span class="badge neutral">{RISKS[entry.risk]}</span>}
        {source && <SourceBadge source={source} />}
      </p>
      <h2 dir="auto" aria-live={controls.isPlaying ? 'off' : 'polite'}>
        {entry.title}
      </h2>
      <Heals heals={entry.heals} changes={entry.changes} />
      <dl class="facts">
        <Fact label="Thought">{entry.thought}</Fact>
        <Fact label="Effect">{entry.effect}</Fact>
        <Fact label="Notes">{notes?.length && <Lines texts={notes} />}</Fact>
        <Fact label="Time">{`${took}at ${clockTime(time)}`}</Fact>
        <Fact label="Model">{entry.thinking ? describeThinking(entry.thinking) : whyUntold(moment)}</Fact>
      </dl>
    </section>
  );
}

function Plan({ plan }: { plan: string[] }) {
  return (
    <ol class="plan">
      {plan.map((item) => (
        <li>
          <bdi>{item}</bdi>
        </li>
      ))}
    </ol>
  );
}

/** The goal's heals that none of its steps or findings shows. */
function ownHeals({ heals, changes = [], steps, findings }: GoalRecord) {
  const entries = [...steps, ...findings];
  const shown = entries.flatMap((entry) => entry.changes ?? []);
  return {
    heals: heals.filter((heal) => !entries.some((entry) => entry.heals?.includes(heal))),
    changes: changes.filter(({ was, now }) => !shown.some((change) => change.was === was && change.now === now)),
  };
}

export function GoalCard({ run: { record, status, acceptCommand }, goal }: { run: Run; goal: GoalRecord }) {
  const { plan, output, notes, flow, models, unpricedTokens } = goal;
  const goals = record.goals.filter(({ kind }) => kind !== 'step');
  const device = record.devices?.find(({ name }) => name === goal.device);
  // The two paths may start at different folders.
  const isWaiting = record.healedFlows?.some((healed) => flow?.endsWith(healed.replace(/.*\//, '')));
  return (
    <section class="card goal" aria-label="Goal">
      <p class="lead">
        <b>{`Goal ${goals.indexOf(goal) + 1} of ${goals.length}`}</b>
        <GoalSourceBadge goal={goal} />
        <TriesBadge goal={goal} />
      </p>
      <h2>
        <GoalName goal={goal} />
      </h2>
      <Heals {...ownHeals(goal)} />
      <Figures
        usage={{ ...goal.usage, unpricedTokens }}
        limits={goal.limits}
        elapsed={goal.duration}
        modelTime={goal.modelTime}
      />
      <dl class="facts">
        <Fact label="Plan">{plan?.length && <Plan plan={plan} />}</Fact>
        <TriesFact goal={goal} />
        <Fact label="Result">
          {typeof output === 'string'
            ? output
            : output !== undefined && <Verbatim>{JSON.stringify(output, null, 2)}</Verbatim>}
        </Fact>
        <Fact label="Notes">{notes.length && <Lines texts={notes} />}</Fact>
        <Fact label="Model">{models?.join(', ')}</Fact>
        <Fact label="Phone">{device && [describeDevice(device), device.app].filter(Boolean).join(' · ')}</Fact>
        <Fact label="Flow">{flow && <code>{flow}</code>}</Fact>
      </dl>
      {status === 'passed' && goal.recorded && <p class="aside">This run recorded a route for the goal.</p>}
      {status === 'passed' && isWaiting && acceptCommand && (
        <p class="aside">
          To keep the heal, run <code>{acceptCommand}</code>
        </p>
      )}
    </section>
  );
}
