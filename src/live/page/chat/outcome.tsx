import { count, dollars } from '../../../core/text.js';
import { timeSpan } from '../../../player/page/format.js';
import type { LiveTask } from '../../shapes.js';
import { Icon, type IconName } from '../parts/icon.js';
import type { Tone } from '../parts/notice.js';

interface End {
  headline: string;
  tone: Tone;
  icon: IconName;
}

const ENDS: Partial<Record<LiveTask['status'], End>> = {
  passed: { headline: 'Passed', tone: 'passed', icon: 'passed' },
  partial: { headline: 'Done, with a step skipped', tone: 'healed', icon: 'warning' },
  failed: { headline: 'Failed', tone: 'failed', icon: 'failed' },
  cancelled: { headline: 'Stopped', tone: 'neutral', icon: 'stop' },
  interrupted: { headline: 'Interrupted', tone: 'neutral', icon: 'stopped' },
};

export function headlineOf(task: LiveTask): string | undefined {
  return ENDS[task.status]?.headline;
}

/** A model with no known price is not called free. */
function costOf({ calls, cost, inputTokens, outputTokens }: LiveTask['usage']): string {
  if (!calls) return 'No model call';
  return `${count(calls, 'call')} · ${cost ? dollars(cost) : count(inputTokens + outputTokens, 'token')}`;
}

/** An error is written for a terminal. Here its goal and its last steps stand just above it. */
function reasonIn(message: string, goal: string): string {
  return message
    .slice(message.startsWith(`${goal}\n\n`) ? goal.length + 2 : 0)
    .replace(/\n\nLast steps:(\n  .*)+$/, '');
}

/** A goal that asks nothing ends on its proof, and returns that one's texts. Alone they would read as nonsense. */
function answerOf(task: LiveTask): string | undefined {
  const { kind, status, steps, answer } = task;
  const endsOnProof = kind === 'goal' && /^(Proof|Judged)/.test(steps.at(-1)?.title ?? '');
  if (!answer || !endsOnProof || status === 'partial') return answer;
  const texts = answer.split('\n').map((text) => `“${text}”`);
  return `The screen shows ${new Intl.ListFormat('en').format(texts)}.`;
}

export function textOf(task: LiveTask): string | undefined {
  const { status, goal, error } = task;
  if (status === 'interrupted') return 'The server ended while this ran. Send the goal again to go on.';
  return status === 'failed' ? reasonIn(error?.message ?? '', goal) : answerOf(task);
}

export function Outcome({ task }: { task: LiveTask }) {
  const end = ENDS[task.status];
  if (!end) return null;
  const text = textOf(task);
  return (
    <div class={`outcome ${end.tone}`} role="group" aria-label={end.headline}>
      <div class="outcome-title">
        <Icon name={end.icon} />
        <b>{end.headline}</b>
        {task.status === 'failed' && <code>{task.error?.name}</code>}
        <span class="spent">
          Worked {timeSpan(task.worked)} · {costOf(task.usage)}
        </span>
      </div>
      {text && (
        <p class="prose" dir="auto">
          {text}
        </p>
      )}
    </div>
  );
}
