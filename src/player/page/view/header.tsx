import type { GoalRecord } from '../../../core/record.js';
import { count } from '../../../core/text.js';
import { unpricedInGoals } from '../../../core/usage.js';
import type { Controls } from '../controls.js';
import { describeDevice } from '../run/panes.js';
import type { Run, Status, Tone } from '../run/run.js';
import { Icon, IconButton, type IconName } from './icon.js';
import { Figures } from './usage.js';

const VERDICTS: Record<Status, { word: string; tone: Tone; icon: IconName }> = {
  passed: { word: 'Passed', tone: 'passed', icon: 'passed' },
  failed: { word: 'Failed', tone: 'failed', icon: 'failed' },
  expected: { word: 'Failed as expected', tone: 'neutral', icon: 'failed' },
  unexpected: { word: 'Failed', tone: 'failed', icon: 'failed' },
  timedOut: { word: 'Timed out', tone: 'failed', icon: 'failed' },
  interrupted: { word: 'Interrupted', tone: 'failed', icon: 'stopped' },
  skipped: { word: 'Skipped', tone: 'neutral', icon: 'stopped' },
  empty: { word: 'Empty', tone: 'neutral', icon: 'stopped' },
};

function summaryOf({ record, status, retry }: Run): string[] {
  const goals = record.goals.filter(({ kind }) => kind !== 'step');
  const scripted = record.goals.length - goals.length;
  const tally = (words: string, test: (goal: GoalRecord) => boolean) => {
    const amount = goals.filter(test).length;
    return amount ? [`${amount} ${words}`] : [];
  };
  const passedBy = (source: GoalRecord['source']) => (goal: GoalRecord) =>
    goal.status === 'passed' && goal.source === source;
  const tallies = [
    ...tally('replayed', passedBy('replayed')),
    ...tally('healed', passedBy('healed')),
    ...tally('by the model', passedBy('model')),
    ...tally(status === 'passed' ? 'failed and caught' : 'failed', (goal) => goal.status === 'failed'),
    ...tally('interrupted', (goal) => goal.status === 'interrupted'),
  ];
  return [
    ...(retry ? [`Retry ${retry}`] : []),
    ...(goals.length ? [`${count(goals.length, 'goal')}: ${tallies.join(', ')}`] : []),
    ...(scripted ? [count(scripted, 'scripted step')] : []),
    ...(record.devices ?? []).map((device) => (device.id ? `${device.name}: ` : '') + describeDevice(device)),
  ];
}

export function Header({ run, controls }: { run: Run; controls: Controls }) {
  const { word, tone, icon } = VERDICTS[run.status];
  const { usage, limits, goals } = run.record;
  const modelTime = goals.reduce((sum, goal) => sum + (goal.modelTime ?? 0), 0);
  return (
    <header class={tone}>
      <div class="heading">
        <h1>
          <span class="verdict">
            <Icon name={icon} />
            {word}
          </span>{' '}
          <bdi>{run.title}</bdi>
        </h1>
        <p class="dotted">
          {summaryOf(run).map((text) => (
            <bdi>{text}</bdi>
          ))}
        </p>
      </div>
      <Figures
        usage={{ ...usage, unpricedTokens: unpricedInGoals(goals) }}
        limits={limits}
        elapsed={run.elapsed}
        modelTime={modelTime}
      />
      <div class="tools">
        <IconButton name="theme" label="Light or dark" onClick={controls.switchTheme} />
        <IconButton name="keys" label="Keyboard help" onClick={() => controls.change({ overlay: 'help' })} />
      </div>
    </header>
  );
}
