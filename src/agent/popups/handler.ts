import { z } from 'zod/v4';
import { ConfigError } from '../../core/errors.js';
import { knownKeys, parseOptions, wholeNumber } from '../../core/options.js';
import type { Secrets } from '../../core/secrets.js';
import { spoken, type Wording } from '../../core/vars.js';
import type { Flow } from '../../flows/flow.js';
import type { GoalOptions } from '../goal-options.js';
import { parseGoal, type Goal } from '../goal.js';
import { withoutPastedSecrets } from '../pasted.js';
import { asPersona, withVarsOf, type Persona } from '../persona.js';
import { expectNoneInHandler } from '../result-options.js';

const OF_THE_GOAL = [
  'vars',
  'name',
  'variant',
  'profile',
  'effort',
  'instructions',
  'maxSteps',
  'budget',
  'tokenBudget',
] as const;

/** The third argument of `agent.whenSeen`. */
export interface PopupOptions extends Pick<GoalOptions, (typeof OF_THE_GOAL)[number]> {
  /** How often the popup is dealt with before the handler is removed. Defaults to every time. */
  times?: number;
}

const optionsSchema = knownKeys({
  ...Object.fromEntries(OF_THE_GOAL.map((name) => [name, z.unknown()])),
  times: wholeNumber,
}).partial();

/** What `agent.whenSeen` was told. */
export interface Handler {
  claim: Wording;
  goal: Goal;
  /** For reports. */
  title: string;
  timesLeft: number;
  /** Loaded by the first goal that has flows. */
  flow?: Flow;
}

/** A call as the spec made it. */
export interface HandlerRequest {
  claim: unknown;
  goal: unknown;
  options: unknown;
  persona?: Persona;
}

export function parseHandler(
  request: HandlerRequest,
  common: Parameters<typeof parseGoal>[1],
  secrets: Secrets,
): Handler {
  if ([request.claim, request.goal].some((sentence) => typeof sentence !== 'string' || !sentence.trim())) {
    throw new ConfigError(
      `whenSeen takes two sentences, the popup and what to do about it, as in agent.whenSeen('a prompt to rate the app', 'Tap "Not now"').`,
    );
  }
  expectNoneInHandler(request.options);
  const { times = Infinity, ...options } = parseOptions(optionsSchema, request.options ?? {}, 'The third argument');
  const { persona } = request;
  const parse = (sentence: unknown) =>
    withoutPastedSecrets(
      asPersona(persona, parseGoal({ kind: 'run', sentence, options }, withVarsOf(persona, common))),
      secrets,
    );
  const [{ wording: claim }, goal] = [parse(request.claim), parse(request.goal)];
  return { claim, goal, title: goal.options.name ?? spoken(claim), timesLeft: times };
}
