// Splits Markdown into parts that can each be given to a model by itself.
import { Lexer, type Token, type Tokens } from 'marked';

/** Characters. A longer section goes in parts, so that one cannot take all the room. */
const LONGEST_PART = 1200;
const FRONT_MATTER = /^---\n(?=[\w-]+:)[^]*?\n---(\n|$)/;
const COMMENT = /<!--[^]*?-->/g;

export interface Section {
  /** Its file, as the report names it. */
  source: string;
  /** The headings above it, the outermost first. */
  headings: string[];
  text: string;
}

/** A comment is hidden from whoever reviews the rendered notes, and so from the model too. */
function blocksOf(token: Token): string[] {
  if (token.type === 'list') return (token as Tokens.List).items.flatMap(blocksOf);
  const text = (token.type === 'code' ? token.raw : token.raw.replace(COMMENT, '')).trim();
  return text && token.type !== 'hr' ? [text] : [];
}

/** Breaks a long block after a line if it can, or else after a word. */
function piecesOf(block: string): string[] {
  const some = `[^]{1,${LONGEST_PART}}`;
  return (block.match(new RegExp(`${some}$|${some}(?=\\n)|${some}(?=\\s)|${some}`, 'gu')) ?? []).map((it) => it.trim());
}

function packed(blocks: string[]): string[] {
  const parts: string[] = [];
  for (const piece of blocks.flatMap(piecesOf)) {
    const last = parts.at(-1);
    if (last !== undefined && last.length + piece.length < LONGEST_PART) parts[parts.length - 1] = `${last}\n${piece}`;
    else parts.push(piece);
  }
  return parts;
}

/** With `isItemised`, each paragraph and each item of a list stands alone. */
export function sectionsOf(source: string, markdown: string, isItemised = false): Section[] {
  const chapters = [{ trail: [] as Tokens.Heading[], blocks: [] as string[] }];
  for (const token of Lexer.lex(markdown.replace(FRONT_MATTER, ''))) {
    const current = chapters.at(-1);
    if (token.type === 'heading') {
      const heading = token as Tokens.Heading;
      const above = current?.trail.filter(({ depth }) => depth < heading.depth) ?? [];
      chapters.push({ trail: [...above, heading], blocks: [] });
    } else current?.blocks.push(...blocksOf(token));
  }
  return chapters.flatMap(({ trail, blocks }) => {
    const headings = trail.map(({ text }) => text.replace(COMMENT, '').trim());
    return (isItemised ? blocks.flatMap(piecesOf) : packed(blocks)).map((text) => ({ source, headings, text }));
  });
}
