import { boxOf, isHidden } from '../dom/boxes.js';
import { inside, isElement, isTag, styleOf } from '../dom/tree.js';
import { attribute, named, namesOf, oneLine } from '../dom/words.js';

const namedIcon = named('icon');
const LIGATURE_FONT = /material[- ](icons|symbols)/i;
const ICON_CLASS = /^(?:fa|bi|mdi|ri|ti|ph|lucide|feather|glyphicon|icon|ico)-(.+)|^(.+)-icon$/;
const STYLE_WORD = /^(solid|regular|light|brands|fw|xs|sm|lg|\dx|only|button|btn|svg|ion|mat|mui-svg)$/;
const LARGEST_ICON = 32;

export function isIcon(element: Element): boolean {
  if (isLigature(element)) return true;
  if (element.localName === 'svg') return boxOf(element).height <= LARGEST_ICON;
  return element.localName.endsWith('-icon');
}

/** An icon font draws the word "favorite" as a heart. */
function isLigature(element: Element): boolean {
  if (element.childElementCount > 0 || !isTag(element, 'i', 'span')) return false;
  return LIGATURE_FONT.test(element.className) || LIGATURE_FONT.test(styleOf(element).fontFamily);
}

function partsOf(control: Element): Element[] {
  return [control, ...inside(control, (part) => !isHidden(part))].filter(isElement);
}

/** The name that a control's picture was given for screen readers. */
export function pictureName(control: Element): string {
  const names = partsOf(control).map((part) => attribute(part, 'alt') || attribute(part, 'aria-label'));
  return names.find(Boolean) ?? '';
}

/** What a control with no name looks like, such as "heart outline icon". */
export function iconHint(control: Element): string | undefined {
  // A control's own class comes last, since it says less than its icon's.
  const [, ...parts] = partsOf(control);
  const name = [...parts, control].map(iconName).find(Boolean);
  const words = oneLine(name?.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[-_]|\bicon\b/gi, ' ') ?? '');
  const look = words.toLowerCase() || drawnSign(control);
  return look ? `${look} icon` : undefined;
}

/** A sign such as "✖" that a style sheet puts in a control. The glyphs of icon fonts are no symbols, and say nothing. */
function drawnSign(control: Element): string | undefined {
  const contents = ['::before', '::after'].map((part) => getComputedStyle(control, part).content);
  return contents.map((content) => /^"(\p{S})\uFE0F?"$/u.exec(content)?.[1]).find(Boolean);
}

function iconName(element: Element): string | undefined {
  const stated = (name: string): unknown => element.getAttribute(name) ?? Reflect.get(element, name);
  const clues = [
    isLigature(element) && element.textContent,
    element.localName === 'svg' && element.querySelector('title')?.textContent,
    element.localName === 'svg' && element.querySelector('use')?.href.baseVal.split('#')[1],
    element.getAttribute('data-icon') ?? element.getAttribute('data-lucide'),
    ...(namedIcon(element) ? [stated('name'), stated('icon')] : []),
    fileName(element.getAttribute('src') ?? /url\("(.*?)"/.exec(styleOf(element).backgroundImage)?.[1]),
    ...namesOf(element).map((name) => ICON_CLASS.exec(name)?.slice(1).find(Boolean)),
  ];
  return clues.find(
    (clue): clue is string => typeof clue === 'string' && /^[^:]+$/.test(clue) && !STYLE_WORD.test(clue),
  );
}

function fileName(url: string | undefined): string | undefined {
  return url && !/^(data|blob):/.test(url) ? /([^/.?#]+)[^/]*$/.exec(url)?.[1] : undefined;
}
