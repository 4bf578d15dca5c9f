import type { Wording } from '../../core/vars.js';
import type { Operator } from '../../drive/operator.js';
import { areasOf, scrollThrough, seek } from '../../drive/scroll.js';
import { hideKeyboard, uncover } from '../../drive/uncover.js';
import { labelOf } from '../../screen/context.js';
import { withAnyNumbers, withVars } from '../../screen/generalize.js';
import { ANY_TEXT, hasWildcard, matches, varsIn } from '../../screen/pattern.js';
import type { Element, Screen } from '../../screen/screen.js';
import { locate, rowOf, type Target } from '../../screen/target.js';
import { whyNoRewording } from '../facts.js';
import { whyForeign } from '../language.js';
import { patiently, type Stage } from './stage.js';

export type Obstacle = 'missing' | 'ambiguous' | 'covered' | 'disabled' | 'swapped' | 'moving';

/** `renamed` is the new target of a control that was known by its id, and `foreign` why its name is no rewording. */
export type Finding = { element: Element; renamed?: Target } | { obstacle: Obstacle; foreign?: string };

/** Elements that have the target's id, and lie where it lay, under another name. */
function byId(screen: Screen, target: Target, wording: Wording): Element[] {
  if (target.id === undefined) return [];
  return locate(screen, { ...target, name: ANY_TEXT, id: undefined }, wording).filter(
    (element) => element.id === target.id && !matches(target.name, labelOf(element), wording),
  );
}

function inspect(screen: Screen, target: Target, wording: Wording): Finding {
  const [element, ...others] = locate(screen, target, wording);
  if (!element) return { obstacle: 'missing' };
  if (others.length) return { obstacle: 'ambiguous' };
  // When the name is all that picks a row, its id is likely an index, and another row has it after a reorder.
  const mayBeIndex = rowOf(element) && !target.in;
  if (element.id !== target.id && !mayBeIndex && byId(screen, target, wording).length) return { obstacle: 'swapped' };
  if (element.disabled) return { obstacle: 'disabled' };
  return element.point ? { element } : { obstacle: 'covered' };
}

/** A place is counted from one end of the list, so that end has to be in view. */
async function showEnd(operator: Operator, position: number): Promise<void> {
  const direction = position > 0 ? 'up' : 'down';
  const [area] = areasOf(operator.screen);
  if (area) for await (const _ of scrollThrough(operator, area, direction));
}

async function attempt({ operator, wording }: Stage, target: Target): Promise<Finding> {
  const matching = (screen: Screen) => locate(screen, target, wording);
  const isThere = (screen: Screen) => matching(screen).length > 0;
  // Some screens make room for the keyboard by taking a bar away.
  const search = async () =>
    (await seek(operator, isThere)) || ((await hideKeyboard(operator)) && seek(operator, isThere));
  await (target.position === undefined ? search() : showEnd(operator, target.position));
  const [first] = matching(operator.screen);
  if (first && !first.point) await uncover(operator, first);

  const finding = inspect(operator.screen, target, wording);
  if (!operator.screen.moving || 'obstacle' in finding) return finding;
  // Something on this screen never rests. That is no matter as long as the target itself does.
  const again = inspect(await operator.lookAgain(), target, wording);
  const stays = 'element' in again && JSON.stringify(again.element.bounds) === JSON.stringify(finding.element.bounds);
  return stays ? again : { obstacle: 'moving' };
}

/** The target of an element that stands in for the old one, in the same place and with the same freedom. */
export function renamedTarget(target: Target, element: Element, wording: Wording): Target {
  const name = withVars(labelOf(element), wording, varsIn(target.name));
  return { ...target, name: hasWildcard(target.name) ? withAnyNumbers(name, wording) : name };
}

async function findRenamed({ operator, wording, locale }: Stage, target: Target): Promise<Finding | undefined> {
  if (target.id === undefined) return undefined;
  await seek(operator, (screen) => byId(screen, target, wording).some(({ point }) => point));
  const [element, ...others] = byId(operator.screen, target, wording);
  if (!element?.point || element.disabled || others.length) return undefined;
  // In a list, a name is data and an id may be an index: another name there is another row. A form's rows are no list.
  const isFormField = ['field', 'picker', 'slider'].includes(target.role) && !/\d/.test(target.id);
  if (rowOf(element) && !target.in && !isFormField) return undefined;
  const renamed = renamedTarget(target, element, wording);
  const foreign = whyForeign({ was: [target.name], now: [renamed.name], screen: operator.screen }, locale);
  if (foreign) return { obstacle: 'missing', foreign };
  const differs = whyNoRewording([target], [renamed], wording) ?? whyNoRewording([renamed], [target], wording);
  return differs ? undefined : { element, renamed };
}

/** Waits and scrolls until the target can be acted on: there once, enabled, uncovered and still. */
export async function find(stage: Stage, target: Target): Promise<Finding> {
  const finding = await patiently(
    stage,
    () => attempt(stage, target),
    (each) => 'element' in each,
  );
  const isMissing = 'obstacle' in finding && finding.obstacle === 'missing';
  return (isMissing ? await findRenamed(stage, target) : undefined) ?? finding;
}

/** For a target that an author wrote, of which nothing may differ: not its name, and not its id. */
export function findExactly(
  stage: Stage,
  target: Target,
  { mayBeDisabled }: { mayBeDisabled: boolean },
): Promise<Finding> {
  const exact = async (): Promise<Finding> => {
    const finding = await attempt(stage, target);
    const [element] = locate(stage.operator.screen, target, stage.wording);
    if (!element || (target.id !== undefined && element.id !== target.id)) return { obstacle: 'missing' };
    return mayBeDisabled && 'obstacle' in finding && finding.obstacle === 'disabled' ? { element } : finding;
  };
  return patiently(stage, exact, (each) => 'element' in each);
}
