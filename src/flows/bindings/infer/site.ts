import type { Cited, Scalar, Shape } from '../../../core/shape.js';
import { hasLetter, wordsOf } from '../../../core/text.js';
import { spoken } from '../../../core/vars.js';
import type { Path } from '../../../model/output/schema.js';
import { withAnyNumbers, withVars } from '../../../screen/generalize.js';
import { contains, type Pattern } from '../../../screen/pattern.js';
import type { Element } from '../../../screen/screen.js';
import type { BindingContext } from '../binding.js';
import type { Scope } from '../layout.js';
import { leavesOf } from '../tree.js';
import { squash } from '../words.js';

/** The part of the output that is being bound. */
export interface Site {
  context: BindingContext;
  shape: Shape;
  path: Path;
  /** It is read from every row of a list, so nothing of one row may go into its binding. */
  repeats: boolean;
}

/** One answer for a site: the only one, or that of one row. */
export interface Sample {
  cited: Cited;
  scope: Scope;
  /** Everything that was read from the scope. */
  whole: Cited;
}

/** A sample of a leaf, with the element that shows it. */
export interface Shown extends Sample {
  value: Scalar;
  element: Element;
}

/** Words of a key that say nothing of its subject. */
const FILLER = new Set(['is', 'has', 'was', 'shown', 'shows', 'visible', 'present']);

/** The texts that were read from the sample's scope. They will differ next time. */
export function dataOf({ whole }: Sample): string[] {
  return leavesOf(whole).flatMap(({ value }) => (typeof value === 'string' && hasLetter(value) ? [value] : []));
}

export function holdsData(text: string, sample: Sample): boolean {
  return dataOf(sample).some((data) => contains(text, data));
}

function keyOf({ path }: Site): string {
  return path.findLast((part) => typeof part === 'string') ?? '';
}

/** All that the user wrote about the site. */
export function wordsAbout(site: Site): string[] {
  return wordsOf(`${spoken(site.context.wording)} ${keyOf(site)} ${site.shape.description ?? ''}`);
}

/** Whether the text has the field's name in it, as "Monthly budget" has `budget`. */
export function echoesKey(text: string, site: Site): boolean {
  const key = wordsOf(keyOf(site)).filter((word) => !FILLER.has(word));
  const words = wordsOf(text);
  return key.length > 0 && (key.every((word) => words.includes(word)) || squash(text) === key.join(''));
}

/** Whether the user's own words name the text, which makes it fit to find an element by. */
export function isAskedFor(text: string, site: Site): boolean {
  const [words, known] = [wordsOf(text), wordsAbout(site)];
  const isSpoken = words.every((word) => known.includes(word)) || contains(spoken(site.context.wording), text);
  return words.length > 0 && (isSpoken || echoesKey(text, site));
}

/** The pattern of a text that finds things. Even a short var counts in a text that the sentence names. */
export function labelPattern(text: string, site: Site): Pattern {
  const { wording } = site.context;
  const names = isAskedFor(text, site) ? Object.keys(wording.vars) : undefined;
  return withAnyNumbers(withVars(text, wording, names), wording);
}

export function distinct<T>(items: T[]): T[] {
  return [...new Set(items)];
}
