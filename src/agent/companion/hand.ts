import type { Device } from '../../bridge/device.js';
import { ACTIONS, subjectsOf, withSubjects, type Action } from '../../core/actions.js';
import type { Point } from '../../core/geometry.js';
import type { Region } from '../../core/moment.js';
import { Secret } from '../../core/secret.js';
import { placeholdersIn, wordingOf, type Vars, type Wording } from '../../core/vars.js';
import { codeInputOn } from '../../drive/code.js';
import { entrust } from '../../drive/entrust.js';
import { Operator } from '../../drive/operator.js';
import { perform } from '../../drive/perform.js';
import { patchAt } from '../../drive/picture.js';
import { Refusal } from '../../drive/refusal.js';
import { visiblePart } from '../../drive/scroll.js';
import type { Move } from '../../flows/record/move.js';
import { writeTarget } from '../../flows/syntax.js';
import { labelOf } from '../../screen/context.js';
import { describeDifference, diff, isSame } from '../../screen/diff.js';
import type { ScreenMask } from '../../screen/mask.js';
import { literal } from '../../screen/pattern.js';
import { pin } from '../../screen/pin.js';
import type { Element, Screen } from '../../screen/screen.js';
import { locate, type Target } from '../../screen/target.js';
import { messagesSince, effectOf } from '../effect.js';
import { stepTitle } from '../titles.js';
import { asSlide, elementsUnder, elementUnder, isWithin, strokeOn, tapOn } from './aim.js';
import type { Deed, Gesture } from './companion.js';
import { freeName, nameAfter } from './names.js';

/** Milliseconds for a first sign of an effect. The person sees the rest come, and a goal catches up with it later. */
const GLANCE = 400;
const NO_GOAL: Wording = { sentence: '', vars: {} };

/** A gesture in the words of the action list. */
interface Meaning {
  action: Action<Element>;
  vars?: Vars;
}

function targetOf(element: Element, screen: Screen): Target | undefined {
  return pin(element, { screen, wording: NO_GOAL }, { vars: [], byPosition: false, exact: true });
}

function wordsFor({ action, before }: Move): Pick<Deed, 'title' | 'written'> {
  const targets = new Map(subjectsOf(action).map((element) => [element, targetOf(element, before)]));
  const named = withSubjects(
    action,
    (element) => targets.get(element) ?? { role: element.role, name: literal(labelOf(element)) },
  );

  return {
    title: stepTitle(named, NO_GOAL),
    written: [...targets.values()].every(Boolean) ? withSubjects(named, writeTarget) : undefined,
  };
}

/** A person's hand on one phone. It carries their gestures out one at a time, and tells each as a flow would. */
export class Hand {
  readonly #operator: Operator;
  /** The field that the last tap was on. */
  #field: Target | undefined;

  constructor(mask: ScreenMask, region: Region = {}) {
    this.#operator = new Operator(mask, region);
  }

  /** Throws a `Refusal`, which says why, where the screen does not allow the gesture. */
  async do(device: Device, gesture: Gesture, signal: AbortSignal): Promise<Deed> {
    const operator = this.#operator;
    await operator.begin(device, signal, true);
    const before = await operator.look();
    const heard = operator.messages.length;
    const { action, vars } = this.#meaningOf(gesture, before);
    const picture = await operator.picture();
    await this.#carryOut(gesture, { action, vars });
    this.#noteField(action, before);

    await operator.look();
    await this.#glance(action, before);
    const messages = action.do === 'scroll' ? [] : messagesSince(operator, heard);
    const effect = effectOf({ before, after: operator.screen, messages });
    const move: Move = {
      action: asSlide(action, operator.screen) ?? action,
      choice: { vars: [], byPosition: false },
      isAside: false,
      thought: '',
      before,
      after: operator.screen,
      messages,
      patch: picture && action.do === 'tapAt' ? await patchAt(picture, action) : undefined,
    };
    return { ...wordsFor(move), effect: describeDifference(effect), move, picture, ...(vars && { vars }) };
  }

  #meaningOf(gesture: Gesture, screen: Screen): Meaning {
    switch (gesture.do) {
      case 'tap':
        this.#expectTouchable(gesture.at, screen);
        return { action: tapOn(gesture.at, screen) };
      case 'doubleTap':
      case 'longPress': {
        this.#expectTouchable(gesture.at, screen);
        const on = elementUnder(gesture.at, screen) ?? elementsUnder(gesture.at, screen)[0];
        if (!on) throw new Refusal('Nothing is at that point');
        return { action: { do: gesture.do, on } };
      }
      case 'swipe':
        for (const point of [gesture.from, gesture.to]) this.#expectTouchable(point, screen);
        return { action: strokeOn(gesture, screen) };
      case 'type':
        return this.#typing(gesture, screen);
      case 'press':
        return { action: { do: 'press', key: gesture.key } };
      case 'back':
      case 'home':
        return { action: { do: gesture.do } };
      case 'launch':
        return { action: { do: 'open', address: literal(gesture.app ?? '') } };
    }
  }

  /** A tap on a key would put its place in the record, and so spell a password out. */
  #expectTouchable(point: Point, screen: Screen): void {
    const { width, height } = screen.size;
    if (!isWithin(point, { x: 0, y: 0, width, height }))
      throw new Refusal(`That is outside the screen, which is ${width} by ${height}`);
    if (isWithin(point, screen.keyboard) && this.#fieldOn(screen)?.secure)
      throw new Refusal("Send a password as text. Taps on the phone's keyboard would not keep it secret");
  }

  #fieldOn(screen: Screen): Element | undefined {
    const [tapped] = this.#field ? locate(screen, this.#field, NO_GOAL) : [];
    return tapped ?? screen.elements.find(({ role, focused }) => role === 'field' && focused);
  }

  #typing({ text, secret }: { text: string; secret?: boolean }, screen: Screen): Meaning {
    const { secrets } = this.#operator.mask;
    const code = codeInputOn(screen);
    const field = this.#fieldOn(screen);
    const on = field && !code?.boxes.includes(field) ? field : undefined;
    if (!on && !(code && text)) throw new Refusal('No field has the focus. Tap one first');
    if (text === '') return { action: { do: 'clear', on } };
    const typing = (typed: string): Action<Element> =>
      on ? { do: 'type', on, text: typed } : { do: 'enterCode', text: typed };
    const isSecret = secret || !on || on.secure || secrets.mask(text) !== text || secrets.privacy.coversId(on.id);
    if (!isSecret) return { action: typing(literal(text)) };
    const name = this.#nameOf(text, on ? labelOf(on) : 'code');
    const vars = { [name]: new Secret(text) };
    secrets.add(vars);
    return { action: typing(`{{${name}}}`), vars };
  }

  /** A secret that has a name keeps it, and a new one takes no other's. */
  #nameOf(value: string, label: string): string {
    const { secrets } = this.#operator.mask;
    const masked = secrets.mask(value);
    const [known] = masked === value ? [] : placeholdersIn(masked);
    return known && masked === `{{${known}}}` ? known : freeName(nameAfter(label), (name) => secrets.hasName(name));
  }

  /** A touch lands where the person put it, whichever element it is taken to mean. */
  #carryOut(gesture: Gesture, { action, vars = {} }: Meaning): Promise<void> {
    const operator = this.#operator;
    if ('at' in gesture) return operator.send((device) => device[gesture.do](gesture.at));
    if (gesture.do === 'swipe') return this.#stroke(gesture, action);
    // The person chose the field and the app, as the author of a flow does.
    const sender = { vars, wording: wordingOf('', vars), lock: operator.apps.inFront, isReplayed: true };
    return perform(operator, entrust(operator, action, sender));
  }

  #stroke({ from, to }: { from: Point; to: Point }, action: Action<Element>): Promise<void> {
    const operator = this.#operator;
    if (action.do !== 'scroll' || !action.on) return operator.send((device) => device.swipe(from, to));
    const part = visiblePart(action.on, operator.screen);
    const distance = Math.round(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)));
    return operator.send((device) => device.scroll(part, action.direction, distance));
  }

  #noteField({ do: name, on }: Action<Element>, screen: Screen): void {
    if (name === 'scroll' || name === 'type' || name === 'clear') return;
    this.#field = on?.role === 'field' ? targetOf(on, screen) : undefined;
  }

  /** Unlike the agent, it does not wait for a spinner to go. */
  async #glance(action: Action<Element>, before: Screen): Promise<void> {
    const operator = this.#operator;
    if (ACTIONS[action.do].nature || action.on?.role === 'field') return;
    const deadline = performance.now() + GLANCE;
    while (isSame(diff(before, operator.screen)) && performance.now() < deadline) await operator.lookAgain();
  }
}
