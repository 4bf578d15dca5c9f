import { describeAction, withSubjects } from '../../core/actions.js';
import { NO_WORDING } from '../../core/vars.js';
import { describeCheck, isNegative, type Check, type Presence } from '../../screen/check.js';
import { hasWildcard } from '../../screen/pattern.js';
import { isControl } from '../../screen/screen.js';
import { describeTarget, type Target } from '../../screen/target.js';
import type { Route, Step } from '../flow.js';
import { statementOf } from './actions.js';
import type { Code } from './code.js';
import { outputOf } from './output.js';
import { stringOf } from './syntax.js';

function expectsToast(check: Check): check is Presence & { role: 'toast' } {
  return 'role' in check && check.role === 'toast' && !check.is;
}

/** `before` is the constant that holds what it said before the step. A proof is about the whole page. */
function assertionOf(check: Check, code: Code, { before, isProof }: { before?: string; isProof?: boolean }): string {
  if ('absent' in check) {
    if (hasWildcard(check.absent)) return code.byHand(`${describeCheck(check, NO_WORDING)}: it has a wildcard`);
    return `await expectNowhere(browser, ${code.text(check.absent)})`;
  }
  return code.attempt(describeCheck(check, NO_WORDING), () => {
    const target = code.target(check);
    if (!check.is) return `await expectShown(browser, ${target})`;
    if (check.is === 'gone') return `await ${isProof ? 'expectNowhere' : 'expectGone'}(browser, ${target})`;
    return before ? `await expectChanged(browser, ${target}, ${before})` : code.byHand('a change with no step');
  });
}

function found(target: Target, code: Code): string {
  const search = code.attempt(describeTarget(target, NO_WORDING), () => `await find(browser, ${code.target(target)})`);
  return code.constant(`${target.name.replace(/\{\{.*?\}\}/g, '') || (target.id ?? '')} ${target.role}`, search);
}

/** Notes what is to change, and lets the toast of an earlier step go, which would pass for this one's. */
function prepare(check: Check, code: Code): string | undefined {
  if ('absent' in check || !(expectsToast(check) || check.is === 'changed')) return undefined;
  const target = code.attempt(describeCheck(check, NO_WORDING), () => code.target(check));
  if (check.is === 'changed') return code.constant('before', `await wordsOf(browser, ${target})`);
  code.add(`await expectGone(browser, ${target});`);
  return undefined;
}

/** Whether a dialog that covers the screen would do to meet them. */
function holdUnderCover(checks: Check[]): boolean {
  return checks.every((check) => isNegative(check) || expectsToast(check));
}

/** Returns the check that no dialog has come instead, if the step needs one. */
function writeStep({ action, effect, why, risk }: Step, code: Code): string | undefined {
  const title = describeAction(withSubjects(action, (target) => describeTarget(target, NO_WORDING)));
  code.remark(why ?? title);
  if (risk) code.remark(`Take care: the flow marks this step as "${risk}", and nothing here asks for approval.`);
  const located = withSubjects(action, (target) => found(target, code));
  // A toast does not stay, so it is looked for first.
  const checks = effect.toSorted((a, b) => Number(expectsToast(b)) - Number(expectsToast(a)));
  const befores = checks.map((check) => prepare(check, code));
  const dialog =
    effect.some(isNegative) && holdUnderCover(effect)
      ? code.constant('dialog', 'await dialogTitle(browser)')
      : undefined;
  const uncovered = dialog && `await expectNoNewDialog(browser, ${dialog});`;
  code.add(`${code.attempt(title, () => statementOf(located, code, action.on?.role))};`);
  code.add(...checks.map((check, at) => `${assertionOf(check, code, { before: befores[at] })};`));
  code.add(...(uncovered ? [uncovered] : []), '');
  return uncovered;
}

/** The route of a popup's handler has no proof, since the popup has to go. */
function writePopupGone({ from, steps }: Route, code: Code): void {
  const mark = from.find((each) => !isControl(each)) ?? from[0];
  const isAwaited = steps.at(-1)?.effect.some((check) => 'role' in check && check.is === 'gone');
  if (mark && !isAwaited) code.add(`${assertionOf({ ...mark, is: 'gone' }, code, {})};`);
}

function writeProof({ proof, steps, judged }: Route, code: Code): void {
  const toasts = new Set(steps.flatMap(({ effect }) => effect.filter(expectsToast)).map(({ name }) => name));
  if (proof.length || judged) code.remark('The proof.');
  for (const check of proof) {
    if (expectsToast(check) && toasts.has(check.name))
      code.remark(`${describeCheck(check, NO_WORDING)} was awaited above.`);
    else code.add(`${assertionOf(check, code, { isProof: true })};`);
  }
  if (judged) code.add(`${code.byHand(`whether "${code.key.goal}" holds: a model judged that`)};`);
}

export function writeRoute(route: Route, code: Code): void {
  for (const [name, value] of Object.entries(route.vars ?? {})) {
    const message = stringOf(`These steps were recorded for one value of ${name}, and are right for no other.`);
    code.add(`assert.equal(${code.variable(name)}, ${stringOf(value)}, ${message});`);
  }
  const uncovered = route.steps.map((step) => writeStep(step, code)).at(-1);
  writeProof(route, code);
  // It may also come late, while the proof is awaited.
  if (uncovered && route.proof.length && holdUnderCover(route.proof)) code.add(uncovered);
  if (code.key.kind === 'interruptions') writePopupGone(route, code);
  const { read } = route;
  if (!read) return;
  code.add(`return ${'binding' in read ? outputOf(read.binding, code) : code.byHand('the output: a model read it')};`);
}
