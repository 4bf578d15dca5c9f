import { labelOf } from '../../../screen/context.js';
import { ANY_TEXT, withoutSlots, type Pattern } from '../../../screen/pattern.js';
import { descendants, type Element, elementAt, type Role } from '../../../screen/screen.js';
import { hasDigit } from '../../../screen/values/numbers.js';
import { defined } from '../../syntax.js';
import { type CellBinding, oneOrMany, type RowStep } from '../binding.js';
import { mayShow, textsOf } from '../cited.js';
import { isScreen, rowsAround } from '../layout.js';
import { Miss } from '../miss.js';
import { leavesOf } from '../tree.js';
import { stepsTo } from './anchors.js';
import { type Form, formsOf } from './forms.js';
import { pinDown } from './locate.js';
import { loosen, merge } from './patterns.js';
import { distinct, isAskedFor, type Sample, type Shown, type Site } from './site.js';

/** How a value is read, and what its element is called when that is not the text that is read. */
export type Method = Omit<Form, 'patterns' | 'held'> & { names?: Pattern[]; value?: Pattern[]; not?: true | undefined };

/** Controls whose name is a setting's, in a row or not. A checkbox is as likely to be named by data. */
const SETTINGS: Role[] = ['field', 'switch', 'slider', 'picker'];

export function inferLeaf(samples: Sample[], site: Site): CellBinding {
  const shown = samples.map((sample) => shownBy(sample, site));
  const methods = formsOf(shown, site).map(({ patterns, held, ...form }) =>
    held ? { ...form, value: patterns } : { ...form, names: patterns },
  );
  return inferCell(methods, shown, site);
}

/** The first of the methods with which every sample's element is found again and read as the model read it. */
export function inferCell(methods: Method[], samples: Shown[], site: Site): CellBinding {
  const [role, ...otherRoles] = distinct(samples.map(({ element }) => element.role));
  if (!role || otherRoles.length) throw new Miss(site.path, 'rows show it in different kinds of element');
  if (!methods.length) throw new Miss(site.path, 'it is not written on its element in a way that code can read');
  const steps = stepsTo(samples, site);
  const chosen = samples.every(isChoice) || undefined;
  for (const { names, value = [], ...method } of methods) {
    for (const called of names ? [names] : namesOfControl(samples, site)) {
      const isNamed = called.every((name) => isAskedFor(withoutSlots(name), site));
      const findsItself = chosen || (!names && (isNamed || (SETTINGS.includes(role) && called[0] !== ANY_TEXT)));
      for (const within of waysIn(steps, { findsItself: findsItself || (isNamed && !steps), samples })) {
        const cell = { [role]: oneOrMany(called), in: oneOrMany(within), chosen, value: oneOrMany(value), ...method };
        const pinned = pinDown(cell, samples, site);
        if (pinned) return defined(pinned);
      }
    }
  }
  throw new Miss(
    site.path,
    steps ? 'its element cannot be found and read again with certainty' : 'the goal does not say which row it is in',
  );
}

/** A control that names itself needs no row, unless the goal asked for one by its place. */
function waysIn(steps: RowStep[] | undefined, how: { findsItself: boolean; samples: Shown[] }): RowStep[][] {
  const isInRow = how.samples.every(({ element, scope }) => rowsAround(element, scope).length > 0);
  const isByPlace = steps?.some((step) => typeof step !== 'string' && step.row !== 'only');
  const anyRow = how.findsItself && isInRow && !isByPlace && (steps?.length ?? 0) < 2 ? [[ANY_TEXT]] : [];
  return [...anyRow, ...(steps ? [steps] : [])];
}

/** In a row, a name that the user did not ask for may be the row's data, so it is used only if it must be. */
function namesOfControl(samples: Shown[], site: Site): Pattern[][] {
  const name = merge(samples.map((sample) => loosen(labelOf(sample.element), sample, site)));
  const isDoubtful = samples.some(({ element }) => rowsAround(element, site.context.screen).length > 0);
  const isSure = !isDoubtful || samples.length > 1 || isAskedFor(withoutSlots(name), site);
  return isSure ? [[name]] : [[ANY_TEXT], [name]];
}

/** Whether the text was read because its tab or radio button is the chosen one. */
function isChoice({ element, value, whole }: Shown): boolean {
  const isStateRead = () => leavesOf(whole).some((leaf) => leaf.ref === element.ref && typeof leaf.value === 'boolean');
  return typeof value !== 'boolean' && Boolean(element.checked || element.selected) && !isStateRead();
}

/** The element that a leaf cites, or the one inside it that has the value, since models also cite a whole row. */
export function shownBy(sample: Sample, { context, path }: Site): Shown {
  const { cited, scope } = sample;
  const element = cited.kind === 'leaf' ? elementAt(context.screen, cited.ref ?? 0) : undefined;
  if (cited.kind !== 'leaf' || !element) throw new Miss(path, 'it was worked out or judged, not read from an element');
  const { value } = cited;
  const shows = (each: Element) => {
    if (typeof value === 'boolean') return each.checked !== undefined;
    const texts = textsOf(each);
    return (typeof value === 'string' || texts.some(hasDigit)) && mayShow(texts, value, context.locale);
  };
  const inner = shows(element) ? [] : descendants(element).filter(shows);
  const found = inner.length === 1 && inner[0] ? inner[0] : element;
  if (!isScreen(scope) && !rowsAround(found, context.screen).includes(scope)) {
    throw new Miss(path, 'it was read from outside its row');
  }
  return { ...sample, value, element: found };
}
