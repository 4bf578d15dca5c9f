import type { Effort } from '../../core/settings.js';
import type { Prompt } from '../ask.js';

/** How much the agent plans and reflects. */
export interface Pace {
  plans: 'never' | 'once' | 'always';
  /** The most actions that are done before it sees the screen again. */
  batch: number;
  /** What the prompt says of these fields of the answer, in place of the usual. */
  fields?: Record<string, string>;
}

const CAREFUL_BATCH = 2;

const BRISK: Pace = { plans: 'never', batch: Infinity, fields: { thought: 'a few words.', plan: 'null.' } };
const USUAL: Pace = { plans: 'once', batch: Infinity };
const CAREFUL: Pace = {
  plans: 'always',
  batch: CAREFUL_BATCH,
  fields: {
    thought:
      'first whether the last steps, if any, brought what they should have, and what on the screen shows that. Then what you do now and why.',
    plan: 'in every answer, all stages of the goal in a few words each, revised by what you have seen. A revision is never a way round a fault.',
    actions: `the next ones on this screen, in order, and at most ${CAREFUL_BATCH}. They stop early if one fails or another screen or a dialog opens.`,
  },
};

const PACES: Record<Effort, Pace> = {
  none: BRISK,
  minimal: BRISK,
  low: BRISK,
  medium: USUAL,
  high: CAREFUL,
  xhigh: CAREFUL,
};

/** Only a goal's own effort counts. That of a model is a setting of its server. */
export function paceOf(effort: Effort | undefined): Pace {
  return effort ? PACES[effort] : USUAL;
}

export function atPace<Answer>(prompt: Prompt<Answer>, { fields }: Pace): Prompt<Answer> {
  if (!fields) return prompt;
  const reword = (line: string, field: string) => (fields[field] ? `- ${field}: ${fields[field]}` : line);
  return { ...prompt, system: prompt.system.replace(/^- (\w+): .*$/gm, reword) };
}
