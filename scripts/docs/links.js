// Checks that the relative links and pictures of a Markdown page lead somewhere, anchors included.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { marked } from 'marked';
import { lineAt } from './page.js';

const ABSOLUTE = /^[a-z][a-z+.-]*:/i;

/**
 * Every token, at any depth, in the order of the text.
 * @param {string} text
 */
function tokensOf(text) {
  /** @type {import('marked').Token[]} */
  const tokens = [];
  void marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  return tokens;
}

/**
 * The anchors that GitHub gives a page's headings.
 * @param {string} page
 */
function anchorsOf(page) {
  const slugs = tokensOf(readFileSync(page, 'utf8')).flatMap((token) =>
    token.type === 'heading' ? [slugOf(token.text)] : [],
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

/** @param {string} heading */
function slugOf(heading) {
  return heading
    .toLowerCase()
    .replace(/\]\(.*?\)|[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}

/**
 * @param {string} page
 * @param {string} href
 */
function faultOf(page, href) {
  const [file, anchor] = decodeURI(href).split('#');
  const target = file ? path.join(path.dirname(page), file) : page;
  if (!existsSync(target)) return `The link ${href} leads to no file.`;
  if (anchor === undefined || !target.endsWith('.md')) return undefined;
  const anchors = anchorsOf(target);
  return anchors.includes(anchor)
    ? undefined
    : `The link ${href} leads to no heading. There are: ${anchors.join(', ')}.`;
}

/**
 * @param {string} page
 * @returns {import('./page.js').Fault[]}
 */
export function linkFaults(page) {
  const text = readFileSync(page, 'utf8');
  /** @type {string[]} */
  const hrefs = tokensOf(text).flatMap((token) =>
    ['link', 'image'].includes(token.type) && 'href' in token ? [token.href] : [],
  );
  return [...new Set(hrefs)].flatMap((href) => {
    const message = ABSOLUTE.test(href) ? undefined : faultOf(page, href);
    if (!message) return [];
    const inline = text.indexOf(`](${href})`);
    return [{ page, line: lineAt(text, inline < 0 ? text.indexOf(href) : inline), message }];
  });
}
