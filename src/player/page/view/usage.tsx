import type { LimitsRecord, Unpriced, Usage } from '../../../core/record.js';
import { count, dollars } from '../../../core/text.js';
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

function figuresOf({ usage, limits, elapsed, modelTime }: Spent): Figure[] {
  const tokens = usage.inputTokens + usage.outputTokens;
  const waited = modelTime ? { beside: `model ${timeSpan(modelTime)}`, share: modelTime / elapsed, tone: 'model' } : {};
  return [
    { label: 'Time', value: timeSpan(elapsed), ...waited },
    { label: 'Steps', value: whole(usage.steps), ...against(usage.steps, limits?.steps, whole) },
    {
      label: usage.calls ? `Cost of ${count(usage.calls, 'call')}` : 'Cost',
      value: price(usage),
      ...against(usage.cost, limits?.dollars, dollars),
    },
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
