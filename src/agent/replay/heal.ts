import { survey } from '../../drive/survey.js';
import { whyNoRewording } from '../../flows/facts.js';
import { whyNoInterruption } from '../../flows/interruptions.js';
import { whyForeign } from '../../flows/language.js';
import { patternOf } from '../../flows/record/proof.js';
import { renamedTarget } from '../../flows/replay/find.js';
import { describeCheck, describeChecks, holds, witnesses, type Check, type Presence } from '../../screen/check.js';
import { contentOf, isInRow, labelOf, neighboursOf } from '../../screen/context.js';
import { describeElement, isBlank } from '../../screen/describe.js';
import { isSame } from '../../screen/diff.js';
import { withAnyNumbers } from '../../screen/generalize.js';
import { hasWildcard, isNamed, literal, varsIn } from '../../screen/pattern.js';
import { isProblem } from '../../screen/problems.js';
import { elementAt, isControl, type Element, type Role, type Screen } from '../../screen/screen.js';
import { describeTarget, locate, rowOf, rowsBeside, type Target } from '../../screen/target.js';
import { ask, type Checked } from '../ask.js';
import type { Job } from '../job.js';
import { withPastToasts } from '../judge.js';
import { CHECK_HEALER, TARGET_HEALER } from '../prompts/healer.js';
import { goalLines, sections, stepLines } from '../prompts/shared.js';
import { stepTitle } from '../titles.js';
import { insteadOf, type CheckMiss, type Opinion, type TargetMiss } from './misses.js';

const ITEM_ROLES: Role[] = ['button', 'link', 'checkbox', 'option'];

/** What a model may do about a miss. It names elements; code acts, and has the last word. */
export type Remedy<T> = { finding: 'reworded'; now: T } | { finding: 'covered'; button: Element } | Opinion;

function veto(what: string, why: string): Opinion {
  return { finding: 'broken', reason: `the model offered ${what}, but ${why}.` };
}

/** Code's two vetoes on a rewording: it has other facts, or is in another language. */
function whyRefused(job: Job, { was, now }: { was: Target; now: Target }, screen: Screen): string | undefined {
  const textsOf = ({ name, in: around = [] }: Target) => [name, ...around];
  return (
    whyNoRewording([was], [now], job.wording) ??
    whyForeign({ was: textsOf(was), now: textsOf(now), screen }, job.flows?.key.locale)
  );
}

function uncovering(button: Element, job: Job): Remedy<never> {
  const why = whyNoInterruption(button, job.wording);
  return why ? veto(`to tap ${describeElement(button)}`, why) : { finding: 'covered', button };
}

/** The label beside an element may be reworded too. The words of a row, and vars, say which item it is, and stay. */
function contextsFor<T extends Target>(target: T, element: Element): T[] {
  const label = neighboursOf(element).find(({ name }) => /\p{L}/u.test(name));
  const isFixed = !target.in || !label || isInRow(element) || target.in.some((pattern) => varsIn(pattern).length);
  return isFixed ? [target] : [target, { ...target, in: [literal(label.name)] }];
}

/** Whether its name is data: it is one of many in a list, or has details beside it. "Sign out" in a short menu is neither. */
function isItem(element: Element): boolean {
  const row = rowOf(element);
  if (!row || !ITEM_ROLES.includes(element.role)) return false;
  const alike = rowsBeside(row).filter((other) => contentOf(other).some(({ role }) => role === element.role));
  return element.role === 'checkbox' || alike.length > 3 || contentOf(row).filter(labelOf).length > 1;
}

function rewordedTarget(target: Target, element: Element, job: Job, page: Screen): Remedy<Target> {
  const { wording } = job;
  const offered = describeElement(element);
  if (isControl(element) !== isControl(target)) return veto(offered, 'that is another kind of element');
  const isPickedByName = !target.in && target.position === undefined && isNamed(target.name, wording);
  if (isPickedByName && isItem(element)) return veto(offered, 'the goal names another item');
  const renamed = { ...renamedTarget(target, element, wording), role: element.role, id: element.id };
  const now = contextsFor(renamed, element).find((each) => {
    const found = locate(page, each, wording);
    return found.length === 1 && found[0] === element;
  });
  const why = now ? whyRefused(job, { was: target, now }, page) : 'it is in another row, or has a twin';
  return now && !why ? { finding: 'reworded', now } : veto(offered, why ?? '');
}

/** Asks which element, if any, stands for a target that cannot be found. */
export async function healTarget(job: Job, { step, target }: TargetMiss): Promise<Remedy<Target>> {
  const effect = describeChecks(step.effect, job.wording);
  const intent = stepTitle(step.action, job.wording) + (effect && `, which should bring ${effect}`);
  const page = await survey(job.operator);
  const text = sections(
    goalLines('Goal', job.wording),
    stepLines(job.record.steps.slice(0, -1)),
    `Next step: ${intent}\nNot found, or not reachable: ${describeTarget(target, job.wording)}`,
    'Screen:',
  );
  const result = await ask(job, TARGET_HEALER, {
    text,
    screen: page,
    wantsPicture: true,
    check({ finding, reason, ref }): Checked<Remedy<Target>> {
      if (finding === 'journey' || finding === 'broken') return { value: { finding, reason } };
      const element = elementAt(page, ref ?? 0);
      if (!element) return { problem: `"${finding}" needs the ref of an element on the screen.` };
      return { value: finding === 'covered' ? uncovering(element, job) : rewordedTarget(target, element, job, page) };
    },
  });
  return 'value' in result ? result.value : { finding: 'broken', reason: result.problem };
}

/** Whether the app says that something went wrong, where the route expects no refusal. */
export function reportsFault({ unmet, surprises }: CheckMiss): boolean {
  const expectsRefusal = unmet.some((check) => 'role' in check && (check.role === 'alert' || isProblem(check.name)));
  return !expectsRefusal && surprises.some(({ element }) => element.role !== 'toast' || isProblem(element.name));
}

/** Whether other words could explain the miss at all. A wrong state, or something that stayed, they cannot. */
export function mayBeRewording(miss: CheckMiss, job: Job): boolean {
  const { unmet, change } = miss;
  const didNothing = change !== undefined && isSame(change);
  const isUnseen = (check: Check) =>
    'role' in check && check.is !== 'gone' && (check.role === 'toast' || !insteadOf(check, job));
  return (
    unmet.length > 0 && !didNothing && !isBlank(job.operator.screen) && !reportsFault(miss) && unmet.every(isUnseen)
  );
}

interface Match {
  was: Presence;
  element: Element;
  text: string;
}

function rewordedCheck(
  { was, element, text }: Match,
  job: Job,
  { page, before }: { page: Screen; before?: Screen },
): Presence | Opinion {
  const { wording } = job;
  const offered = describeElement(element);
  const pattern = patternOf({ element, text }, wording);
  if (pattern === undefined || !labelOf(element)) return veto(offered, 'it does not say what the model quoted');
  const name = hasWildcard(was.name) ? withAnyNumbers(pattern, wording) : pattern;
  const now = contextsFor({ ...was, role: element.role, name }, element).find(
    (each) =>
      holds(each, { screen: page, before, wording }) && witnesses(each, { screen: page, wording }).includes(element),
  );
  if (!now) return veto(offered, 'it is in another row or state');
  const wasThere = before && !now.is && now.role !== 'toast' && holds(now, { screen: before, wording });
  const why = wasThere ? 'it was there before the step' : whyRefused(job, { was, now }, page);
  return why ? veto(offered, why) : now;
}

/** Lets the judge look, never act, and say whether the unmet checks are only reworded. */
export async function healChecks(job: Job, { unmet, before }: CheckMiss): Promise<Remedy<Map<Presence, Presence>>> {
  const { operator, wording } = job;
  const expected = unmet.filter((check) => 'role' in check);
  // Whether something has changed can only be told without scrolling.
  const page = withPastToasts(job, expected.some(({ is }) => is) ? operator.screen : await survey(operator));
  const lines = expected.map((check, at) => `${at + 1}. ${describeCheck(check, wording)}`);
  const text = sections(
    goalLines('Goal', wording),
    stepLines(job.record.steps),
    `Expected and not found ({{#}} is any number, {{*}} any text):\n${lines.join('\n')}`,
    'Screen, ending with any toasts that came and went:',
  );
  const result = await ask(job, CHECK_HEALER, {
    text,
    screen: page,
    wantsPicture: true,
    check({ finding, reason, matches }): Checked<Remedy<Map<Presence, Presence>>> {
      if (finding === 'journey' || finding === 'broken') return { value: { finding, reason } };
      const elements = matches.flatMap(({ ref }) => elementAt(page, ref) ?? []);
      const wanted = finding === 'covered' ? 1 : expected.length;
      if (!elements[0] || elements.length !== wanted)
        return { problem: `"${finding}" needs ${wanted} refs of the screen in matches.` };
      if (finding === 'covered') return { value: uncovering(elements[0], job) };
      const now = new Map<Presence, Presence>();
      for (const [at, was] of expected.entries()) {
        const check = rewordedCheck({ was, element: elements[at] ?? elements[0], text: matches[at]?.text ?? '' }, job, {
          page,
          before,
        });
        if ('finding' in check) return { value: check };
        now.set(was, check);
      }
      return { value: { finding, now } };
    },
  });
  return 'value' in result ? result.value : { finding: 'broken', reason: result.problem };
}
