import { OUTPUT_TOKENS, untilAccepted } from '../../agent/ask.js';
import type { Worded } from '../../agent/companion/companion.js';
import { parseGoal } from '../../agent/goal.js';
import { withoutPastedSecrets } from '../../agent/pasted.js';
import type { Surroundings } from '../../agent/surroundings.js';
import { ConfigError, ModelError } from '../../core/errors.js';
import type { Effort, FlowMode } from '../../core/settings.js';
import type { Account } from '../../model/model.js';
import { checkOutline } from './check.js';
import type { Definition } from './plan.js';
import { PLANNER, plannerText, type Asked } from './prompt.js';

export interface Wish extends Pick<Asked, 'phones' | 'files' | 'earlier' | 'change'> {
  goal: Worded;
  effort?: Effort;
}

export interface Means extends Pick<Surroundings, 'models' | 'vars' | 'memory' | 'mask' | 'lockApp' | 'signal'> {
  mode: FlowMode;
  account: Account;
}

function expectModel({ mode, models }: Means): void {
  const need = 'A goal for several phones needs a model to plan it';
  if (mode === 'replay')
    throw new ConfigError(`${need}, and none is called while flows is 'replay'. Start again with AGENT_FLOWS=auto.`);
  if (!models.canCall(undefined))
    throw new ConfigError(`${need}. Set OPENAI_API_KEY (or OPENAI_BASE_URL for a local model), and start again.`);
}

/** The goal has the checks of any other, which also keep secrets and private values from the model. */
function askedFor({ goal: { sentence, vars }, ...rest }: Wish, means: Means): Asked {
  const goal = parseGoal({ kind: 'run', sentence, options: { vars } }, means);
  const { secrets } = means.mask;
  const { wording } = withoutPastedSecrets(goal, secrets);
  const earlier = rest.earlier.map((turn) => ({ goal: secrets.mask(turn.goal), outcome: secrets.mask(turn.outcome) }));
  return { ...rest, wording, earlier, vars: Object.keys({ ...means.vars, ...means.memory.values, ...vars }) };
}

/** Has a model split the goal into a workflow that passes its checks. It needs no phone. */
export async function drawUp(wish: Wish, means: Means): Promise<Definition> {
  const asked = askedFor(wish, means);
  expectModel(means);
  const model = await means.models.get(PLANNER.seat, undefined);
  const { name, system, json } = PLANNER;
  const base = { system, schema: { name, json }, effort: wish.effort, maxOutputTokens: OUTPUT_TOKENS };
  const text = plannerText(asked);
  const send = (refusal: string) => model.ask({ ...base, text: text + refusal }, means.account, means.signal);
  const checked = await untilAccepted({ model, send }, PLANNER, { check: (outline) => checkOutline(outline, asked) });
  if ('value' in checked) return checked.value;
  throw new ModelError(
    `The model "${model.name}" made no plan that can run. Its last one was refused: ${checked.problem}\n` +
      'Say what each phone is to do, in order, and which value goes from one to another.',
  );
}
