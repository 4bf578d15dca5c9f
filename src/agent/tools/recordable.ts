// A flow repeats a call, but not what the model made of the result. These find where the two would differ.
import { paramOf, textParams, textsIn, subjectsOf, type Json, type ToolCall } from '../../core/actions.js';
import { quote, shorten } from '../../core/text.js';
import { openResults, type Wording } from '../../core/vars.js';
import { digestIn, type Route, type Step } from '../../flows/flow.js';
import type { Move } from '../../flows/record/move.js';
import type { Check } from '../../screen/check.js';
import { describeElement } from '../../screen/describe.js';
import { withVars } from '../../screen/generalize.js';
import { contains, parts, varsIn } from '../../screen/pattern.js';
import { rowOf } from '../../screen/target.js';
import { descendants } from '../../screen/screen.js';
import type { Goal } from '../goal.js';
import type { Job } from '../job.js';
import { toolLine } from '../prompts/tools.js';

const CONDITION = /\b(if|unless|whether|otherwise|depending)\b/i;
const BY_FIELD = 'Have the tool return that value by itself, or as a field, so that the flow can name it.';

function literalsOf(pattern: string): string[] {
  return parts(pattern).flatMap((part) => ('text' in part && /[\p{L}\p{N}]/u.test(part.text) ? part.text.trim() : []));
}

/** What the spec says, which is the same on every run. */
function givenIn({ wording, options }: Goal): string {
  return [...literalsOf(wording.sentence), options.instructions].join('\n');
}

function firstUngiven(patterns: string[], given: string): string | undefined {
  const wordsOf = (text: string) => text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const known = wordsOf(given).join(' | ');
  const found = patterns.flatMap(literalsOf).find((text) => !wordsOf(text).every((word) => contains(known, word)));
  return found && quote(shorten(found, 80));
}

function whyArgumentsVary(call: Pick<ToolCall, 'tool' | 'with'>, goal: Goal): string | undefined {
  const tool = goal.options.tools?.[call.tool];
  const written = JSON.stringify(call.with, (_, value: Json) => (typeof value === 'number' ? String(value) : value));
  const texts = textsIn(JSON.parse(written) as Json);
  const stray = firstUngiven(texts, `${givenIn(goal)}\n${tool ? toolLine(call.tool, tool) : ''}`);
  return (
    stray &&
    `The tool ${call.tool} was given ${stray}, which neither the goal nor the tool's description has. It may come ` +
      'from the screen or a result, and differ on the next run. Put it in the goal, or get it with agent.read() and pass it as a var.'
  );
}

function whyTextVaries({ action }: Step, goal: Goal): string | undefined {
  const texts = action.do === 'call' ? [] : textParams(action.do).map((key) => String(paramOf(action, key)));
  const stray = firstUngiven(texts, givenIn(goal));
  return stray && `A step has the text ${stray}, which the model may have taken from a tool's result. ${BY_FIELD}`;
}

function whyCheckVaries(check: Check, { goal, wording }: Job): string | undefined {
  const patterns = 'absent' in check ? [check.absent] : [check.name, check.value ?? '', ...(check.in ?? [])];
  const given = givenIn(goal);
  for (const text of patterns.flatMap(literalsOf).filter((each) => !contains(given, each))) {
    const [name] =
      openResults(wording).find(([, result]) =>
        result.length > text.length ? contains(result, text) : contains(text, result),
      ) ?? [];
    if (name === undefined) continue;
    return contains(text, wording.vars[name] ?? '')
      ? `It goes by ${quote(text)}, where a model wrote the value in place of {{${name}}}. Another run may record it.`
      : `It goes by ${quote(text)}, which has words of the result {{${name}}}. ${BY_FIELD}`;
  }
  return undefined;
}

/** The model says that a result picked the element, and nothing in its row shows that result. */
function whyChoiceVaries({ action: { on }, choice }: Move, wording: Wording): string | undefined {
  const row = on && (rowOf(on) ?? on);
  const shown = row ? [row, ...descendants(row)].map(({ name }) => name).join(' | ') : '';
  const isUnshown = (name: string) => varsIn(withVars(shown, wording, [name])).length === 0;
  const name = choice.vars.find((each) => Object.hasOwn(wording.results ?? {}, each) && isUnshown(each));
  return on && name && `The model picked ${describeElement(on)} by what it read in {{${name}}}. ${BY_FIELD}`;
}

/** A later call or screen may show that a result was secret, and a short value can be found from its digest. */
function whyResultIsHidden({ wording, operator }: Job): string | undefined {
  const [name] = openResults(wording).find(([, text]) => operator.mask.secrets.mask(text) !== text) ?? [];
  return name && `The result {{${name}}} holds what turned out to be secret or private. Return it as a secret().`;
}

/** Why the model's route would be wrong with another screen's data, or another result. */
export function whyCallsVary(route: Route, moves: Iterable<Move>, job: Job): string | undefined {
  const { goal, wording } = job;
  const calls = route.steps.flatMap(({ action }) => (action.do === 'call' ? action : []));
  const ofArguments = calls.map((call) => whyArgumentsVary(call, goal)).find(Boolean);
  if (ofArguments || openResults(wording).length === 0) return ofArguments;
  if (CONDITION.test(wording.sentence))
    return "The goal has a condition, which a tool's result may have settled. Call the function in the spec, and branch there.";
  const later = route.steps.slice(route.steps.findIndex(({ action }) => action.do === 'call'));
  const checks = [...later.flatMap(({ action }) => subjectsOf(action)), ...route.proof];
  return [
    whyResultIsHidden(job),
    ...later.map((step) => whyTextVaries(step, goal)),
    ...Array.from(moves, (move) => whyChoiceVaries(move, wording)),
    ...checks.map((check) => whyCheckVaries(check, job)),
  ].find(Boolean);
}

/** A digest says that the screen is the same, which does not make a verdict right for another result. */
export function whyDigestVaries(route: Route, wording: Wording): string | undefined {
  const [name] = openResults(wording)[0] ?? [];
  return name && digestIn(route) && `It rests on a judgement, which may not hold for another value of {{${name}}}.`;
}
