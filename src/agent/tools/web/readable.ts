import { isUtf8 } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';
import { Parser } from 'htmlparser2';
import { Refusal } from '../../../drive/refusal.js';
import type { Download } from './download.js';

const UNSEEN = new Set('script style template noscript svg iframe object'.split(' '));
const BLOCKS = new Set(
  (
    'address article aside blockquote br caption dd details div dl dt fieldset figcaption figure footer form ' +
    'h1 h2 h3 h4 h5 h6 header hr li main nav ol option p pre section summary table title tr ul'
  ).split(' '),
);
const MARKS = new Map(Object.entries({ li: '- ', td: ' | ', th: ' | ', h1: '# ', h2: '## ', h3: '### ' }));
const NOT_SHOWN = /display\s*:\s*none|visibility\s*:\s*hidden/i;

/** An element that has not closed yet. */
interface Open {
  isUnseen: boolean;
  isPreformatted: boolean;
  closing: string;
}

function linkOf(href: string | undefined, base: URL): string {
  const url = href && !href.startsWith('#') ? URL.parse(href, base.href) : null;
  return url && /^https?:$/.test(url.protocol) ? ` (${url.href})` : '';
}

/** What a reader sees, a block to a line, with each link's address after its words. */
function textOf(html: string, base: URL): string {
  const pieces: string[] = [];
  const open: Open[] = [];
  const write = (text: string) => {
    if (!open.at(-1)?.isUnseen) pieces.push(text);
  };
  new Parser({
    onopentag(name, { hidden, style = '', href, alt }) {
      const outer = open.at(-1);
      const edge = BLOCKS.has(name) ? '\n' : '';
      open.push({
        isUnseen: outer?.isUnseen || UNSEEN.has(name) || hidden !== undefined || NOT_SHOWN.test(style),
        isPreformatted: outer?.isPreformatted || name === 'pre',
        closing: name === 'a' ? linkOf(href, base) : edge,
      });
      write(edge + (MARKS.get(name) ?? '') + (alt ? ` ${alt} ` : ''));
    },
    ontext: (text) => write(open.at(-1)?.isPreformatted ? text : text.replace(/\s+/g, ' ')),
    onclosetag() {
      write(open.at(-1)?.closing ?? '');
      open.pop();
    },
  }).end(html);
  const lines = pieces.join('').split('\n');
  return lines
    .map((line) => line.replace(/\s+/g, ' ').trim().replace(/^\| /, ''))
    .filter(Boolean)
    .join('\n');
}

/** A page as text, and JSON as its data. */
export function readable({ url, contentType, body }: Download): unknown {
  const [type = ''] = contentType.toLowerCase().split(/\s*;/);
  if (!/^$|^text\/|[/+](json|xml)$/.test(type)) throw new Refusal(`The page is ${type}, and only text can be read`);
  const text = decodeBuffer(body, {
    transportLayerEncodingLabel: /charset\s*=\s*"?([\w:.-]+)/i.exec(contentType)?.[1],
    defaultEncoding: isUtf8(body) ? 'utf-8' : 'windows-1252',
  });
  if (type.includes('html') || (!type && /^\s*</.test(text))) return textOf(text, url);
  if (!type.endsWith('json')) return text.trim();
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal('The page says that it is JSON, and is not');
  }
}
