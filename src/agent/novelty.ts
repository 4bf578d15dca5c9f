// Whether evidence that is on the screen also shows that the goal did something.
import { ACTIONS } from '../core/actions.js';
import { quote } from '../core/text.js';
import { spoken, type Wording } from '../core/vars.js';
import type { Move } from '../flows/record/move.js';
import type { Journey } from '../flows/record/route.js';
import { essentialMoves, isEssential } from '../flows/record/steps.js';
import { holds, type Check } from '../screen/check.js';
import { describeElement } from '../screen/describe.js';
import { isNamed } from '../screen/pattern.js';
import { isProblem } from '../screen/problems.js';
import type { Element, Screen } from '../screen/screen.js';
import { objectionsTo } from './expectation.js';

/** Doing one of these twice is not the same as doing it once, so it is never "done already". */
const DEEDS =
  /(?:^|[,.;:]\s*|\b(?:and|then)\s+)(add|book|buy|create|delete|order|pay|place|post|register|remove|save|send|submit|transfer|upload)\b/gi;
const CONDITION = /\b(if|unless)\b/i;
const REFUSAL = /\b(refus|reject|wrong|bad|incorrect|fail|try|must not|too (short|long)|empty|without)/i;

export interface Pleading {
  proof: Check[];
  evidence: Element[];
  /** The judge holds that the goal needed no lasting change. */
  needsNoChange: boolean;
  /** The verdict rests on the picture, where a change leaves no trace in the elements. */
  isPictured: boolean;
}

function lowerCaseWordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{L}+/gu) ?? [];
}

/** In any language, a sentence that starts as a button's label does, and has all its words, asks for that button. */
function asksForButton(wording: Wording, { elements }: Screen): boolean {
  const words = lowerCaseWordsOf(spoken(wording));
  return elements.some(({ role, name, disabled, selected }) => {
    const label = role === 'button' && !disabled && !selected ? lowerCaseWordsOf(name) : [];
    return label.length > 0 && label[0] === words[0] && label.every((word) => words.includes(word));
  });
}

/** Whether a step changes nothing by its nature, or may only ask for what was so already. */
function isIdle({ action }: Move): boolean {
  return ACTIONS[action.do].nature !== undefined || action.on?.selected === true;
}

function hasActed({ moves, replayed = [] }: Journey): boolean {
  return replayed.length > 0 || moves.some((move) => isEssential(move) && !isIdle(move));
}

/** Whether it is a message that the goal's own steps brought. One from before the first step is an earlier goal's. */
function wasBrought({ role, name }: Element, { moves, heard = [] }: Journey): boolean {
  const isIt = (message: Element) => message.role === role && message.name === name;
  return heard.some(isIt) || Array.from(essentialMoves(moves), ({ messages }) => messages.some(isIt)).includes(true);
}

function whyUnexpected({ moves }: Journey, wording: Wording): string | undefined {
  let last: Move | undefined;
  for (const move of essentialMoves(moves)) last = move;
  const [objection] = last && last.expected !== 'refusal' ? objectionsTo(last) : [];
  const { sentence } = wording;
  if (!objection || REFUSAL.test(sentence) || isProblem(sentence) || isNamed(objection.name, wording)) return undefined;
  return `The last step brought ${describeElement(objection)}, and the goal expects no refusal`;
}

/** Whether the evidence was there before the first step, on a screen that the journey began with or scrolled to. */
function wasSoBefore({ start, moves }: Journey, { proof, evidence }: Pleading, wording: Wording): boolean {
  const screens = [start];
  let hasCalled = false;
  for (const move of moves.some(isEssential) ? moves : []) {
    const isCall = move.action.do === 'call';
    if (isEssential(move) && !isCall) break;
    // A tool may change the app from outside, but what a scroll brings after it is no sign of that.
    hasCalled ||= isCall;
    if (!hasCalled || move.action.do.startsWith('scroll')) screens.push(move.after);
  }
  const held = (check: Check) =>
    screens['absent' in check ? 'every' : 'some']((screen) => holds(check, { screen, wording }));
  // A wildcard fits a total before and after it has changed.
  const said = new Set(screens.flatMap(({ elements }) => elements.map((element) => describeElement(element))));
  return proof.every(held) && evidence.every((element) => said.has(describeElement(element)));
}

/** Whether the goal may end as it began: it was so already, or it asks to go and come back. */
function mayEndUnchanged(journey: Journey, proof: Check[], wording: Wording): boolean {
  const { start, moves, replayed = [] } = journey;
  const deeds = CONDITION.test(wording.sentence) ? undefined : (wording.sentence.match(DEEDS) ?? []);
  if (!hasActed(journey)) return !deeds || (deeds.length === 0 && !asksForButton(wording, start));
  const isElsewhere = (screen: Screen) => !proof.every((check) => holds(check, { screen, wording }));
  // A second deed may undo the first.
  return deeds?.length !== 1 && (replayed.length > 0 || moves.some(({ after }) => isElsewhere(after)));
}

/** Why this evidence does not show that the journey reached its goal. */
export function whyNoProgress(journey: Journey, pleading: Pleading, wording: Wording): string | undefined {
  const { moves, replayed = [] } = journey;
  const { proof, evidence, needsNoChange, isPictured } = pleading;
  const unexpected = whyUnexpected(journey, wording);
  if (unexpected) return unexpected;

  const earlier = evidence.find((element) => element.role === 'toast' && !wasBrought(element, journey));
  if (earlier && hasActed(journey)) return `The toast ${quote(earlier.name)} is from before the first step`;
  if (evidence.some((element) => wasBrought(element, journey))) return undefined;
  if (isPictured && moves.some((move) => !move.isDead && !isIdle(move))) return undefined;
  // With no step at all, whatever is there was there, in view or not.
  const isNew = moves.length + replayed.length > 0 && !wasSoBefore(journey, pleading, wording);
  if (isNew && (moves.some(isEssential) || replayed.length > 0)) return undefined;
  // What a wait brings is enough for a goal that asks for no more. What a scroll brings was there before.
  const wasAwaited = isNew && moves.some(({ action }) => action.do === 'wait');
  if ((wasAwaited || needsNoChange) && mayEndUnchanged(journey, proof, wording)) return undefined;
  return 'That was equally true before the goal, which asks for a change. Cite what the steps changed, or answer "no"';
}
