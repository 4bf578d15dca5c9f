import { count, dollars } from '../../../core/text.js';
import { timeSpan } from '../../../player/page/format.js';
import type { LiveTask } from '../../shapes.js';
import { Icon, type IconName } from '../parts/icon.js';
import type { Tone } from '../parts/notice.js';

const ENDS: Partial<Record<LiveTask['status'], { headline: string; tone: Tone; icon: IconName }>> = {
  passed: { headline: 'Passed', tone: 'passed', icon: 'passed' },
  failed: { headline: 'Failed', tone: 'failed', icon: 'failed' },
  cancelled: { headline: 'Stopped', tone: 'neutral', icon: 'stop' },
  interrupted: { headline: 'Interrupted', tone: 'neutral', icon: 'stopped' },
};

export function headlineOf({ status }: LiveTask): string | undefined {
  return ENDS[status]?.headline;
}

/** A model with no known price is not called free. */
function costOf({ calls, cost, inputTokens, outputTokens }: LiveTask['usage']): string {
  if (!calls) return 'No model call';
  return `${count(calls, 'call')} · ${cost ? dollars(cost) : count(inputTokens + outputTokens, 'token')}`;
}

function textOf({ status, error, answer }: LiveTask): string | undefined {
  if (status === 'interrupted') return 'The server ended while this ran. Send the goal again to go on.';
  return status === 'failed' ? error?.message : answer;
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
