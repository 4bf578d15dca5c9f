import { union, type Rect } from '../../../../core/geometry.js';
import { inTopFrame, isHidden, isSpeck } from '../dom/boxes.js';
import { childrenOf, isElement, isTag, isText, parentOf, styleOf } from '../dom/tree.js';
import { oneLine } from '../dom/words.js';
import type { Draft } from './draft.js';
import { isIcon } from './icons.js';
import { idOf } from './ids.js';
import { kindOf } from './roles.js';

/** A margin wider than a space sets a span apart from its neighbours. */
const WORD_GAP = 6;

/** The text nodes of something that flows within a sentence, or undefined if it stands by itself. */
export function sentencePart(node: Node): Text[] | undefined {
  if (isText(node)) return [node];
  if (!isElement(node)) return [];
  const style = styleOf(node);
  if (style.display === 'none') return [];
  if (style.display !== 'inline' || isTag(node, 'br', 'iframe', 'label') || node.localName === 'svg') return undefined;
  if (isHidden(node) || isSetApart(style) || kindOf(node)) return undefined;
  if (isIcon(node)) return [];
  const parts = childrenOf(node).map(sentencePart);
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

function isSetApart({ marginLeft, marginRight, paddingLeft, paddingRight }: CSSStyleDeclaration): boolean {
  const gaps = [parseFloat(marginLeft) + parseFloat(paddingLeft), parseFloat(marginRight) + parseFloat(paddingRight)];
  return gaps.some((gap) => gap >= WORD_GAP);
}

/** Reads text nodes that follow one another in `parent` as one text. */
export function readSentence(sentence: Text[], parent: Element, clip: Rect): Draft[] {
  if (!sentence.some(({ data }) => data.trim())) return [];
  const seen = sentence.filter((text) => isLegible(parentOf(text) ?? parent));
  const name = oneLine(seen.map(({ data }) => data).join(''));
  const worded = seen.filter(({ data }) => data.trim());
  const parts = worded.flatMap(linesOfText).filter((line) => !isSpeck(line));
  if (!name || parts.length === 0) return [];
  const [owner = parent, other] = new Set(worded.map((text) => parentOf(text) ?? parent));
  const element = other ? parent : owner;
  const id = element === parent ? undefined : idOf(element);
  return [{ role: 'text', name, id, element, bounds: union(parts), parts, clip, children: [] }];
}

function isLegible(element: Element): boolean {
  const { visibility, color, backgroundClip } = styleOf(element);
  return visibility === 'visible' && (!/^rgba\(.*, 0\)$/.test(color) || backgroundClip === 'text');
}

function linesOfText(text: Text): Rect[] {
  const range = text.ownerDocument.createRange();
  range.selectNodeContents(text);
  return [...range.getClientRects()].map((line) => inTopFrame(line, text.ownerDocument));
}
