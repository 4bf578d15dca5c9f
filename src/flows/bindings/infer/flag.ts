import { labelOf, titleOf } from '../../../screen/context.js';
import { isNamed } from '../../../screen/pattern.js';
import { type Element, isControl, type Role } from '../../../screen/screen.js';
import { hasDigit } from '../../../screen/values/numbers.js';
import { defined } from '../../syntax.js';
import { type CellBinding, oneOrMany } from '../binding.js';
import { cellsOf } from '../layout.js';
import { attempt, Miss } from '../miss.js';
import { isWorded, yesOrNo } from '../words.js';
import { stepsTo } from './anchors.js';
import { inferCell, inferLeaf, shownBy } from './leaf.js';
import { loosen } from './patterns.js';
import { distinct, echoesKey, holdsData, type Sample, type Shown, type Site, wordsAbout } from './site.js';

const CHECKABLE: Role[] = ['switch', 'checkbox', 'radio'];
/** Without one of these, a button that was enabled may have been cited for being there at all. */
const ABOUT_ENABLING = new Set(['enabled', 'disabled', 'can', 'available', 'stock', 'sold', 'tappable', 'clickable']);

/** A boolean is a control's state, an "On" or "Off", or whether a telling text is there. */
export function inferFlag(samples: Sample[], site: Site): CellBinding {
  const results = samples.map((sample) => attempt(() => shownBy(sample, site)));
  const shown = results.filter((result): result is Shown => !(result instanceof Miss));
  if (shown.length === samples.length) {
    const as = stateOf(shown, site);
    const isInverse = as && shown.some(({ element, value }) => (element[as] ?? false) !== value);
    if (as) return inferCell([{ as, not: isInverse || undefined }], shown, site);
    const isSpelt = ({ element }: Shown) => yesOrNo(element.value ?? element.name) !== undefined;
    if (shown.every(isSpelt)) return inferLeaf(samples, site);
  }
  const bindings = [true, false].flatMap(
    (value) =>
      presenceOf(
        shown.filter((each) => each.value === value),
        samples,
        site,
      ) ?? [],
  );
  // "Sold out" tells more than "3 in stock", whose number may be what the answer rests on.
  const [binding] = bindings.sort((a, b) => Number(a.hasNumber) - Number(b.hasNumber));
  if (!binding) throw new Miss(site.path, 'it was judged, not read from a state or a telling text');
  return binding.cell;
}

function stateOf(samples: Shown[], site: Site): 'checked' | 'selected' | 'disabled' | undefined {
  const elements = samples.map(({ element }) => element);
  const words = wordsAbout(site);
  if (elements.every(isCheckable))
    return elements.some(({ disabled }) => disabled) && words.includes('disabled') ? 'disabled' : 'checked';
  if (!elements.every(isControl)) return undefined;
  if (elements.some(({ selected, role }) => selected !== undefined || role === 'tab')) return 'selected';
  // A tappable row is a button too, and is cited for what it says.
  if (elements.some(({ children, value }) => children.length > 0 || yesOrNo(value ?? '') !== undefined))
    return undefined;
  return elements.some(({ disabled }) => disabled) || words.some((word) => ABOUT_ENABLING.has(word))
    ? 'disabled'
    : undefined;
}

function isCheckable({ role, checked }: Element): boolean {
  return checked !== undefined || CHECKABLE.includes(role);
}

/** Binds a flag to whether a text is there. `witnesses` are the samples that share one answer and cite that text. */
function presenceOf(
  witnesses: Shown[],
  samples: Sample[],
  site: Site,
): { cell: CellBinding; hasNumber: boolean } | undefined {
  const [first] = witnesses;
  const [pattern, ...others] = distinct(witnesses.map((each) => loosen(labelOf(each.element), each, site)));
  if (!first || pattern === undefined || others.length || !isWorded(pattern)) return undefined;
  const isContrasted = samples.some(({ cited }) => cited.kind === 'leaf' && cited.value !== first.value);
  if (!isTelling(first, isContrasted, site)) return undefined;
  const steps = stepsTo(witnesses, site);
  const not = first.value ? undefined : true;
  const cell: CellBinding = {
    [first.element.role]: pattern,
    in: steps && oneOrMany(steps),
    as: 'present',
    not,
    absent: [],
  };
  return steps && { cell: defined(cell), hasNumber: hasDigit(first.element.name) };
}

/** A text that would stay if the answer changed, such as a title or a switch's label, tells nothing. */
function isTelling(sample: Shown, isContrasted: boolean, site: Site): boolean {
  const { element, scope } = sample;
  const { screen, wording } = site.context;
  const beside = element.parent ? cellsOf(element.parent) : cellsOf(scope);
  const isLabel = beside.some((cell) => isCheckable(cell) || yesOrNo(cell.name) !== undefined);
  if (isLabel || holdsData(element.name, sample) || element === titleOf(screen)) return false;
  if (isContrasted) return element !== cellsOf(scope)[0];
  if (hasDigit(element.name)) return sample.value === true && echoesKey(element.name, site);
  return (
    echoesKey(labelOf(element), site) ||
    (sample.value === true && site.path.length === 0 && isNamed(element.name, wording))
  );
}
