import { labelOf, onOneLine } from '../../../screen/context.js';
import { ANY_NUMBER, ANY_TEXT, type Pattern } from '../../../screen/pattern.js';
import { type Element, elementAt, isControl } from '../../../screen/screen.js';
import { isPrice } from '../layout.js';
import { leavesOf } from '../tree.js';
import { isWorded } from '../words.js';
import { datePattern, loosen } from './patterns.js';
import { distinct, type Shown, type Site } from './site.js';

const MOST_EXCEPTIONS = 6;

interface Row {
  sample: Shown;
  /** The cells that could be taken for the sample's element, itself among them. */
  rivals: Element[];
}

/**
 * A free text, such as a name, has no pattern of its own. It is told by what it is not: the buttons, captions and
 * figures that every row has, and the badges that only some have.
 */
export function exceptionsOf(rows: Row[], site: Site): Pattern[] | undefined {
  const fewest = Math.min(...rows.map(({ rivals }) => rivals.length));
  const described = rows.map((row) => ({ isPlainest: row.rivals.length === fewest, others: othersIn(row, site) }));
  const usual = described.flatMap(({ isPlainest, others }) => (isPlainest ? others : []));
  const usualPatterns = new Set(usual.map(({ pattern }) => pattern));
  const fixtures = distinct(usual.filter(({ isFixture }) => isFixture).map(({ pattern }) => pattern)).filter(
    (pattern) => described.every(({ others }) => others.some((other) => other.pattern === pattern)),
  );
  const all = described.flatMap(({ others }) => others.map(({ pattern }) => pattern));
  const exceptions = [...fixtures, ...distinct(all.filter((pattern) => !usualPatterns.has(pattern)))];
  return exceptions.length > 0 && exceptions.length <= MOST_EXCEPTIONS ? exceptions : undefined;
}

function othersIn({ sample, rivals }: Row, site: Site): { pattern: Pattern; isFixture: boolean }[] {
  const read = leavesOf(sample.whole).flatMap(({ ref, value }) => (typeof value === 'string' ? [ref] : []));
  return rivals.flatMap((rival) => {
    const pattern = datePattern(labelOf(rival), site) ?? loosen(labelOf(rival), sample, site);
    // A name may well be a bare number.
    if (rival === sample.element || ['', ANY_TEXT, ANY_NUMBER].includes(pattern)) return [];
    // Words that another field read are its value, and are never stored.
    if (read.includes(rival.ref) && isWorded(pattern)) return [];
    return [{ pattern, isFixture: isControl(rival) || !isWorded(pattern) || isCaption(rival, site) }];
  });
}

/** "Total" before its amount. A row's first text stands before its price too, and is data. */
function isCaption(element: Element, { context }: Site): boolean {
  const next = elementAt(context.screen, element.ref + 1);
  const isFirst = element.parent?.role === 'row' && element.parent.children[0] === element;
  return !isFirst && next !== undefined && isPrice(next) && onOneLine(element, next);
}
