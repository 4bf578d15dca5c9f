import type { LimitsRecord } from '../../../core/record.js';
import { count, dollars } from '../../../core/text.js';
import type { Unpriced, Usage } from '../../../core/usage.js';
import { price, timeSpan, whole } from '../format.js';

interface Spent {
  usage: Usage & Unpriced;
  limits?: LimitsRecord;
  elapsed: number;
  modelTime?: number;
}

interface Figure {
  label: string;
  value: string;
  beside?: string;
  /** How much of its bar is filled. */
  share?: number;
  tone?: string;
}

/** From this share of a limit on, the bar warns. */
const NEAR = 0.8;

function against(used: number, limit: number | undefined, format: (amount: number) => string): Partial<Figure> {
  // JSON writes an infinite limit as null.
  if (typeof limit !== 'number') return {};
  const share = limit ? used / limit : Math.sign(used);
  return { beside: `of ${format(limit)}`, share, tone: share >= 1 ? 'failed' : share >= NEAR ? 'healed' : undefined };
}

/** With no known price, nothing counts against the limit. */
function costOf(usage: Spent['usage'], limit: number | undefined): Figure[] {
  const { calls, cost } = usage;
  if (calls && !cost)
    return [
      { label: 'Calls', value: whole(calls) },
      { label: 'Cost', value: 'unknown' },
    ];
  const label = calls ? `Cost of ${count(calls, 'call')}` : 'Cost';
  return [{ label, value: price(usage), ...against(cost, limit, dollars) }];
}

function figuresOf({ usage, limits, elapsed, modelTime }: Spent): Figure[] {
  const tokens = usage.inputTokens + usage.outputTokens;
  const waited = modelTime ? { beside: `model ${timeSpan(modelTime)}`, share: modelTime / elapsed, tone: 'model' } : {};
  return [
    { label: 'Time', value: timeSpan(elapsed), ...waited },
    { label: 'Steps', value: whole(usage.steps), ...against(usage.steps, limits?.steps, whole) },
    ...costOf(usage, limits?.dollars),
    usage.calls
      ? {
          label: 'Tokens',
          value: whole(tokens),
          ...against(tokens, limits?.tokens, whole),
        }
      : { label: 'Model calls', value: '0' },
  ];
}

/** What was used, against what was allowed. */
export function Figures(spent: Spent) {
  return (
    <dl class="figures">
      {figuresOf(spent).map(({ label, value, beside, share, tone }) => (
        <div>
          <dt>{label}</dt>
          <dd>
            <b>{value}</b> {beside && <span>{beside}</span>}
            {share !== undefined && <i class={`meter ${tone ?? ''}`} style={{ '--share': Math.min(1, share) }} />}
          </dd>
        </div>
      ))}
    </dl>
  );
}
