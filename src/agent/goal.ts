import { ConfigError } from '../core/errors.js';
import type { Region } from '../core/moment.js';
import type { GoalKind } from '../core/record.js';
import type { Shape } from '../core/shape.js';
import { count } from '../core/text.js';
import { expectOnlyVars, placeholdersIn, usedVars, wordingOf, type Vars, type Wording } from '../core/vars.js';
import { shapeOf, type OutputSchema } from '../model/output/index.js';
import type { ScreenMask } from '../screen/mask.js';
import type { Material } from './context/load.js';
import { expectShortTexts, parseGoalOptions, type GoalOptions } from './goal-options.js';
import { rootOf, type Memory } from './memory.js';
import type { Persona } from './persona.js';
import { expectNoneInClaim, type ResultHooks } from './result-options.js';
import { expectUsableTools } from './tools/tool.js';

const LONGEST_GOAL = 4000;
/** The var that `<locked-app-package>` becomes, so that a flow does not hold the id. */
export const LOCKED_APP = 'locked-app-package';

export interface Output {
  shape: Shape;
  schema?: OutputSchema;
}

export const PLAIN_ANSWER: Output = { shape: { kind: 'string' } };

export interface Goal {
  kind: GoalKind;
  wording: Wording;
  /** The vars that the sentence uses. */
  vars: Vars;
  /** The names of the vars that came with the call, or that a person has added. */
  own: string[];
  /** A person has added to its sentence. */
  isAmended?: boolean;
  /** All that were passed. A secret among them is kept secret even if this sentence does not use it. */
  given: Record<string, unknown>;
  /** What the caller asked to get back. */
  output: Output | undefined;
  options: Omit<GoalOptions, 'vars'> & ResultHooks<unknown>;
  /** The guardrails that are sentences, with their own vars. */
  rules?: Wording[];
  lockApp: boolean | string;
  /** Its files and notes, once they have been found. */
  material?: Material;
}

/** A call as the spec made it. Plain JavaScript can pass anything. */
export interface Request {
  kind: GoalKind;
  sentence: unknown;
  options: unknown;
  /** Unset for the test's own agent. */
  persona?: Persona;
}

const EXAMPLES: Record<GoalKind, string> = {
  run: "agent.run('Open the cart')",
  read: "agent.read('The total of the cart')",
  step: "device.tap({ button: 'Save' })",
  see: "expect(agent).toSee('an empty cart')",
};

export function sentenceOf({ kind, sentence }: Omit<Request, 'options'>): string {
  if (typeof sentence !== 'string' || sentence.trim() === '') {
    const given = typeof sentence === 'string' ? 'empty' : `of type ${typeof sentence}`;
    throw new ConfigError(`The goal is ${given}. Write it as a sentence, as in ${EXAMPLES[kind]}.`);
  }
  if (sentence.length > LONGEST_GOAL) {
    throw new ConfigError(
      `The goal has ${count(sentence.length, 'character')}, and may have ${LONGEST_GOAL}. Split it into several.`,
    );
  }
  // A template literal's line breaks and indentation must not make it another goal.
  return sentence
    .trim()
    .replace(/\s*\n\s*/g, ' ')
    .replaceAll(`<${LOCKED_APP}>`, `{{${LOCKED_APP}}}`)
    .replace(/\{\{\s*(.*?)\s*\}\}/g, '{{$1}}');
}

export function outputOf(output: OutputSchema | string | undefined): Output | undefined {
  if (output === undefined) return undefined;
  return typeof output === 'string'
    ? { shape: { kind: 'string', description: output.trim() } }
    : { shape: shapeOf(output), schema: output };
}

/** What all the goals of a test have. */
interface Common {
  vars: Vars;
  lockApp: boolean | string;
  region?: Region;
  memory?: Memory;
  mask?: ScreenMask;
}

/** Checks everything that can be checked without a device. */
export function parseGoal(request: Request, common: Common): Goal {
  const sentence = sentenceOf(request);
  const { output, vars: own, ...options } = parseGoalOptions(request.options);
  if (request.kind === 'see' && options.outputFile)
    throw new ConfigError('A claim returns nothing, so it has no outputFile. Use agent.read() to get an answer.');
  if (request.kind === 'see') expectNoneInClaim(options);
  expectUsableTools(options.tools, { kind: request.kind, names: placeholdersIn(sentence) });
  const lockApp = options.lockApp ?? common.lockApp;
  if (!lockApp && placeholdersIn(sentence).includes(LOCKED_APP))
    throw new ConfigError(
      `The goal speaks of <${LOCKED_APP}>, but no app is locked. Set lockApp to true or an app's id.`,
    );
  const open = placeholdersIn(sentence).filter(
    (path) => own?.[path] === undefined && own?.[rootOf(path)] === undefined,
  );
  const kept = common.memory?.recall(open, common.mask?.secrets.privacy);
  const given = { ...common.vars, ...kept, ...own, [LOCKED_APP]: `<${LOCKED_APP}>` };
  const vars = usedVars(sentence, given);
  expectShortTexts({ ...options, output }, vars);
  expectOnlyVars(sentence);
  const wording = wordingOf(sentence, vars, common.region);
  return {
    kind: request.kind,
    wording,
    vars,
    own: Object.keys(own ?? {}),
    output: outputOf(output),
    options,
    lockApp,
    given,
  };
}

/** Each sentence among a call's guardrails as a claim, which has the call's vars. */
export function rulesIn({ options, persona }: Request): Request[] {
  const { guardrails = [], vars, lockApp } = parseGoalOptions(options);
  const sentences = [guardrails].flat().filter((each) => typeof each === 'string');
  return sentences.map((sentence) => ({ kind: 'see', sentence, persona, options: { vars, lockApp } }));
}

/** Which day a Date is depends on the device's zone. It may take a device to know that, so it is asked only if needed. */
export async function withRegion(goal: Goal, regionOf: () => Promise<Region>): Promise<Goal> {
  if (!Object.values(goal.vars).some((value) => value instanceof Date)) return goal;
  return { ...goal, wording: wordingOf(goal.wording.sentence, goal.vars, await regionOf()) };
}

/** The goal with the locked app's id in place. It may take a device to know the id, so it is asked for only if needed. */
export async function withLockedApp(goal: Goal, idOf: () => Promise<string>): Promise<Goal> {
  if (!(LOCKED_APP in goal.vars)) return goal;
  const locked = { [LOCKED_APP]: await idOf() };
  const wording = { ...goal.wording, vars: { ...goal.wording.vars, ...locked } };
  return { ...goal, vars: { ...goal.vars, ...locked }, wording };
}
