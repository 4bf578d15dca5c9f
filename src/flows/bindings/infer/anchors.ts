import { spoken } from '../../../core/vars.js';
import { labelOf } from '../../../screen/context.js';
import { ANY_TEXT, isNamed } from '../../../screen/pattern.js';
import { type Element, elementAt, enclosing, isControl } from '../../../screen/screen.js';
import type { RowStep } from '../binding.js';
import { cellsOf, rowsAround, rowsOf, titleOfList } from '../layout.js';
import { attempt } from '../miss.js';
import { narrow } from '../read/place.js';
import { leavesOf } from '../tree.js';
import { isWorded } from '../words.js';
import { distinct, echoesKey, holdsData, isAskedFor, labelPattern, type Sample, type Site } from './site.js';

type Located = Sample & { element: Element };

const PLACES = { first: 1, top: 1, second: 2, third: 3, fourth: 4, fifth: 5, last: -1, bottom: -1 };
const COMPARISON = /\b(which|or|more|less|most|least|\w+(er|est) of)\b/i;

/**
 * The steps from each sample's scope to the row of its element. Undefined when the user's words do not single that
 * row out: "the cheapest" is a judgement, and the next run may have another.
 */
export function stepsTo(samples: Located[], site: Site): RowStep[] | undefined {
  const chains = samples.map(({ element, scope }) => rowsAround(element, scope));
  const [first] = samples;
  if (!first || distinct(chains.map(({ length }) => length)).length > 1) return undefined;
  const steps: RowStep[] = [];
  for (const [depth, row] of (chains[0] ?? []).entries()) {
    const leadsThere = (step: RowStep) =>
      samples.every(
        ({ scope }, at) => attempt(() => narrow([...steps, step], { ...site, scope })) === chains[at]?.[depth],
      );
    const step = candidates(row, { ...first, scope: chains[0]?.[depth - 1] ?? first.scope }, site).find(leadsThere);
    if (step === undefined) return undefined;
    steps.push(step);
  }
  return steps;
}

function candidates(row: Element, sample: Sample, site: Site): RowStep[] {
  const texts = textsIn(row).filter((text) => !holdsData(text, sample) || isNamed(text, site.context.wording));
  const byText = (test: (text: string) => boolean) =>
    texts
      .filter(test)
      .sort((a, b) => b.length - a.length)
      .map((text) => labelPattern(text, site))
      .filter((pattern) => pattern !== ANY_TEXT && isWorded(pattern));
  const list = enclosing(row, 'list');
  const of = list && labelPattern(titleOfList(list, site.context.screen), site);
  const byPlace = (places: (number | 'only')[]) =>
    of === undefined ? [] : places.map((place) => ({ row: place, of }));
  return [
    ...byText((text) => echoesKey(text, site)),
    ...byPlace(placesAskedFor(site)),
    ...(isChosenAmongNamed(row, sample, site) ? [] : byText((text) => isAskedFor(text, site))),
    ...byPlace(['only']),
  ];
}

/** A button such as "Add" is in the sentence for what it does, and does not name its row. */
function textsIn(row: Element): string[] {
  return cellsOf(row)
    .filter((cell, at) => at === 0 || !isControl(cell))
    .map(labelOf);
}

/** "The cheaper of the mug and the plate" names two rows, and reads whichever the data decide. */
function isChosenAmongNamed(row: Element, { scope, whole }: Sample, site: Site): boolean {
  const { screen, wording } = site.context;
  const cited = leavesOf(whole).flatMap(({ ref }) => elementAt(screen, ref ?? 0) ?? []);
  const read = new Set(cited.flatMap((element) => rowsAround(element, scope)));
  const isRival = (other: Element) => !read.has(other) && isNamed(textsIn(other)[0] ?? '', wording);
  return COMPARISON.test(spoken(wording)) && rowsOf(enclosing(row, 'list') ?? scope).some(isRival);
}

function placesAskedFor({ context, shape }: Site): number[] {
  const words = `${context.wording.sentence} ${shape.description ?? ''}`;
  const isAsked = (word: string) => new RegExp(String.raw`\bthe ${word}\b(?! (name|\d|four))`, 'i').test(words);
  return Object.entries(PLACES).flatMap(([word, place]) => (isAsked(word) ? [place] : []));
}
