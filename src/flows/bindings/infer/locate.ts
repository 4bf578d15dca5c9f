import { hasLetter } from '../../../core/text.js';
import { onOneLine } from '../../../screen/context.js';
import { ANY_TEXT, type Pattern } from '../../../screen/pattern.js';
import { type Element, isControl } from '../../../screen/screen.js';
import { hasDigit } from '../../../screen/values/numbers.js';
import { type CellBinding, many, namesOf, oneOrMany } from '../binding.js';
import { cellsOf, labelledBy, pairOf, rowsAround } from '../layout.js';
import { attempt, Miss } from '../miss.js';
import { ONLY_PLACE, placeAmong, readCell, rivalsAmong } from '../read/cell.js';
import { cellsAt } from '../read/place.js';
import type { Probe } from '../read/value.js';
import { isLeaf, isSameScalar } from '../tree.js';
import { isWorded, squash } from '../words.js';
import { exceptionsOf } from './exceptions.js';
import { dataOf, distinct, holdsData, isAskedFor, labelPattern, type Shown, type Site } from './site.js';

const LONGEST_LABEL = 40;
/** In elements, containers included. */
const FARTHEST_LABEL = 5;

/** Adds to a binding what it takes to find each sample's element again. Order is the last resort. */
export function pinDown(cell: CellBinding, samples: Shown[], site: Site): CellBinding | undefined {
  const { sure, likely } = labelsOf(samples, site);
  const labelled = (labels: Pattern[]) => labels.map((label) => withPlace({ ...cell, label }, samples, site));
  const isTelling = cell.chosen || namesOf(cell).every(isWorded);
  const bare = withPlace({ ...cell, id: idOf(samples, site) }, samples, site);
  // Where only "Free" was seen, any amount on the screen would pass for the value.
  const needsLabel =
    namesOf(cell)[0] === ANY_TEXT && (cell.as === 'number' || cell.as === 'cents') && cell.value === undefined;
  // Among the cells of every row, an order is a row's place in disguise.
  const isUnsafe = (needsLabel && bare.id === undefined) || (cell.in === ANY_TEXT && bare.place !== undefined);
  const unlabelled = isUnsafe ? [] : [needsLabel ? { ...bare, place: [] } : bare];
  const isUnique = bare.place === undefined || bare.id !== undefined;
  const candidates = [
    ...(isTelling ? [cell] : []),
    ...labelled(sure),
    ...(isUnique ? [...unlabelled, ...labelled(likely)] : [...labelled(likely), ...unlabelled]),
  ];
  return candidates.find((candidate) => samples.every((sample) => reproduces(candidate, sample, site)));
}

function probeOf(cell: CellBinding, { shape, context, path }: Site): Probe {
  if (!isLeaf(shape)) throw new Miss(path, `one element cannot show a ${shape.kind}`);
  return { cell, leaf: shape, context };
}

function reproduces(cell: CellBinding, { scope, element, value }: Shown, site: Site): boolean {
  const found = attempt(() => readCell(probeOf(cell, site), { ...site, scope }));
  return !(found instanceof Miss) && found.element === element && isSameScalar(found.value, value);
}

/** `sure` labels are named by the user, repeated in every row, or set with the value as a pair. */
function labelsOf(samples: Shown[], site: Site): { sure: Pattern[]; likely: Pattern[] } {
  const [first] = samples;
  if (!first) return { sure: [], likely: [] };
  const { element, scope } = first;
  const row = rowsAround(element, scope).at(-1);
  const cells = cellsOf(row ?? scope);
  const isInRow = site.repeats || row !== undefined;
  const labels = cells.filter(
    (label) =>
      Math.abs(label.ref - element.ref) <= FARTHEST_LABEL &&
      hasLetter(label.name) &&
      label.name.length <= LONGEST_LABEL &&
      (!isControl(label) || label === element.parent) &&
      !holdsData(label.name, first) &&
      labelledBy(label, cells).includes(element),
  );
  const isPlain = (label: Element) => label.role === 'text' && label.ref < element.ref && !hasDigit(label.name);
  const isPair = (label: Element) => pairOf(label).length === 2 || onOneLine(label, element);
  // In a row, the first text is what the row is about, and a text outside any group is likely more of the same.
  const isOwnGroup = (label: Element) => !isInRow || (label !== cells[0] && label.parent?.role === 'group');
  const isSure = (label: Element) =>
    (isAskedFor(label.name, site) && label.role !== 'heading' && (!site.repeats || label !== cells[0])) ||
    (isPlain(label) && (samples.length > 1 || (isPair(label) && isOwnGroup(label))));
  const patternsOf = (some: Element[]) => some.map(({ name }) => labelPattern(name, site));
  return { sure: patternsOf(labels.filter(isSure)), likely: isInRow ? [] : patternsOf(labels.filter(isPlain)) };
}

/** An id that carries an index or a value belongs to one row or one run. */
function idOf(samples: Shown[], { repeats }: Site): string | undefined {
  const [id, ...others] = distinct(samples.map(({ element }) => element.id));
  if (id === undefined || others.length) return undefined;
  if (samples.length > 1) return id;
  const carriesData = samples.flatMap(dataOf).some((data) => squash(id).includes(squash(data)));
  return carriesData || (repeats ? hasDigit(id) : /\d{3}/.test(id)) ? undefined : id;
}

function withPlace(base: CellBinding, samples: Shown[], site: Site): CellBinding {
  const rivalsOf = (cell: CellBinding, { scope }: Shown) =>
    rivalsAmong(cellsAt(many(cell.in), { ...site, scope }), probeOf(cell, site));
  const isFreeText = namesOf(base)[0] === ANY_TEXT && base.as === undefined;
  const rows = isFreeText ? samples.map((sample) => ({ sample, rivals: rivalsOf(base, sample) })) : [];
  const cell = { ...base, except: exceptionsOf(rows, site) };
  const places = distinct(samples.map((sample) => placeAmong(rivalsOf(cell, sample), sample.element))).sort();
  // An old price keeps its side of the new one, but a badge may turn up on either side of a name.
  if (places.length > 1 && isFreeText) return { ...cell, place: [] };
  return { ...cell, place: places.join() === ONLY_PLACE ? undefined : oneOrMany(places) };
}
