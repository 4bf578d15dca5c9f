import { withTexts, type Action } from '../core/actions.js';
import { Secret } from '../core/secret.js';
import { hasStandIn } from '../core/stand-in.js';
import { dateVars, revealed, timeOf, valueOf, type Vars, type Wording } from '../core/vars.js';
import { describeElement } from '../screen/describe.js';
import { fill, varsIn } from '../screen/pattern.js';
import { namesApp, whyNotThisField } from '../screen/recipient.js';
import type { Element } from '../screen/screen.js';
import { typedValue } from '../screen/values/typed.js';
import { codeInputOn, NO_CODE_INPUT } from './code.js';
import type { Operator } from './operator.js';
import { Refusal } from './refusal.js';

export interface Sender {
  /** Only those that the goal's sentence names. */
  vars: Vars;
  wording: Wording;
  /** The app that the goal is locked to. */
  lock: string | undefined;
  /** A flow chose the field, and no model has had a say since it was recorded. */
  isReplayed: boolean;
}

/** The action with its vars filled in. This is the one place where a secret is revealed, and only to be entered. */
export function entrust(operator: Operator, action: Action<Element>, sender: Sender): Action<Element> {
  const { vars, wording } = sender;
  if (action.do === 'setDate') return { ...action, value: settingOf(action.value, wording) };
  if (action.do === 'open') {
    const [inLink] = secretsIn(action.address, sender);
    if (inLink) throw new Refusal(`{{${inLink}}} is a secret, which can be typed but not put in a link`);
  } else if (action.do === 'type' || action.do === 'enterCode') {
    if (hasStandIn(action.text)) throw new Refusal('A private value can be entered only as a var of the goal');
    if (action.do === 'enterCode') admitCode(operator, action.text, sender);
    else if (action.on)
      operator.mask.noteTyping(
        action.on,
        admit(operator, { text: action.text, field: action.on }, sender),
        operator.screen,
      );
  } else return withTexts(action, (text) => fill(text, wording.vars));
  const entered = { ...revealed(vars), ...writtenDates(wording), ...(action.on && typedValues(action.on, wording)) };
  return withTexts(action, (text) => fill(text, entered));
}

function secretsIn(text: string, { vars }: Sender): string[] {
  return varsIn(text).filter((name) => vars[name] instanceof Secret);
}

/** The secrets in the text, once it is clear that the app and the field may have them. */
function admit(operator: Operator, { text, field }: { text: string; field?: Element }, sender: Sender): Secret[] {
  const { vars, wording, isReplayed } = sender;
  const names = secretsIn(text, sender);
  for (const name of names) {
    expectTrustedApp(operator, name, sender);
    const reason = field && !isReplayed && whyNotThisField({ name, field, screen: operator.screen, wording });
    if (reason)
      throw new Refusal(
        `The secret {{${name}}} is not typed into ${describeElement(field)}: ${reason}, and the goal does not name it`,
      );
  }
  return names.map((name) => vars[name]).filter((value) => value instanceof Secret);
}

/** A keypad's field is the one that has the focus. Without one, the words above it say what it is for. */
function admitCode(operator: Operator, text: string, sender: Sender): void {
  const { mask, screen } = operator;
  const input = codeInputOn(screen);
  if (!input) throw new Refusal(NO_CODE_INPUT);
  const [box] = input.boxes;
  if (box) return mask.noteTyping(box, admit(operator, { text, field: box }, sender), screen);
  const focused = screen.elements.find(({ role, focused }) => role === 'field' && focused);
  const caption = screen.elements.findLast(({ role, bounds }) => role === 'heading' && bounds.y < input.bounds.y);
  const field = focused ?? caption ?? screen.elements.find(({ name }) => name);
  mask.noteKeying(admit(operator, { text, field }, sender), hasStandIn(fill(text, sender.wording.vars)));
}

/** A Date brings its time along, for a picker that has both. */
function settingOf(text: string, wording: Wording): string {
  const [name = ''] = varsIn(text);
  const isDay = text.trim() === `{{${name}}}` && valueOf(name, wording)?.kind === 'day';
  return fill(isDay ? `{{${name}}}T{{${timeOf(name)}}}` : text, wording.vars);
}

/** For a link or a code, where no field says which form it takes. */
function writtenDates(wording: Wording): Record<string, string> {
  return Object.fromEntries(dateVars(wording).map((name) => [name, wording.vars[name] ?? '']));
}

function typedValues(field: Element, { vars, values = {}, region }: Wording): Record<string, string> {
  const typed = Object.entries(values).map(([name, value]) => [
    name,
    typedValue(value, field, region?.locale) ?? vars[name],
  ]);
  return Object.fromEntries(typed);
}

function expectTrustedApp({ apps }: Operator, name: string, { wording, lock }: Sender): void {
  const { inFront, atStart, underTest } = apps;
  if (inFront === undefined || [atStart, underTest, lock].includes(inFront) || namesApp(wording, inFront)) return;
  throw new Refusal(
    `The secret {{${name}}} is not typed into ${inFront}, which is not the app under test. ` +
      'The goal would have to begin there, or name it',
  );
}
