// This module brings a Markdown parser and a search index, so it is loaded only for a model that is to get notes.
import { existsSync } from 'node:fs';
import MiniSearch from 'minisearch';
import { ConfigError } from '../../core/errors.js';
import type { Secrets } from '../../core/secrets.js';
import { portablePath, shownPath } from '../../flows/store/names.js';
import { textOf } from './content.js';
import { readBytes } from './load.js';
import { maskDocument } from './mask.js';
import { expectKnownVersion } from './notebook.js';
import type { ContextSettings } from './options.js';
import { sectionsOf, type Section } from './sections.js';

/** Characters of notes in one request, their headings included. */
const ROOM = 4000;
/** A screen has many words that the goal is not about. */
const SCREEN_WEIGHT = 0.5;
/** Of the best score. Below it, a section only shares a stray word. */
const LEAST_SHARE = 0.15;
/** The index finds out by itself which words say nothing, but not in a page or two of notes. */
const FILLERS = new Set('a an and are as at be by for from in is it of on or that the then this to with'.split(' '));

const segmenter = new Intl.Segmenter('und', { granularity: 'word' });

/** The words to search by, also in scripts that have no spaces. Accents are left out, since not everyone types them. */
function termsOf(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize()
    .toLowerCase();
  const words = Array.from(segmenter.segment(plain)).filter(({ isWordLike }) => isWordLike);
  // One kana is a particle, as "to" is.
  return words.map(({ segment }) => segment).filter((word) => !FILLERS.has(word) && !/^\p{sc=Hiragana}$/u.test(word));
}

export function titleOf({ source, headings }: Section): string {
  return [source, ...headings].join(' › ');
}

/** Notes about the app, to be searched. */
export class Library {
  readonly #sections: Section[];
  readonly #index = new MiniSearch<{ id: number; title: string; text: string }>({
    fields: ['title', 'text'],
    tokenize: termsOf,
    // A longer word may have another ending in the notes.
    searchOptions: { boost: { title: 2 }, prefix: (word) => word.length > 3, fuzzy: (word) => word.length > 4 && 0.2 },
  });

  static read({ baseDir, knowledge, appNotes }: ContextSettings, secrets: Secrets): Library {
    const files = new Set([...knowledge, ...(appNotes && existsSync(appNotes) ? [appNotes] : [])]);
    const sections = [...files].flatMap((file) => {
      const text = textOf(readBytes(file));
      if (text === undefined) throw new ConfigError(`${shownPath(file)} is not text in UTF-8. Save it again as UTF-8.`);
      if (file === appNotes) expectKnownVersion(text, file);
      return sectionsOf(portablePath(baseDir, file), maskDocument(text, secrets), file === appNotes);
    });
    return new Library(sections);
  }

  constructor(sections: Section[]) {
    this.#sections = sections;
    this.#index.addAll(sections.map((section, id) => ({ id, title: titleOf(section), text: section.text })));
  }

  /** The sections that bear on a goal and its screen, the best first, as many as there is room for. */
  find({ goal, screen }: { goal: string; screen: string }): Section[] {
    const [ofGoal, ofScreen] = [this.#shares(goal), this.#shares(screen)];
    const scoreOf = (id: number) => (ofGoal.get(id) ?? 0) + SCREEN_WEIGHT * (ofScreen.get(id) ?? 0);
    const ids = [...new Set([...ofGoal.keys(), ...ofScreen.keys()])].sort((a, b) => scoreOf(b) - scoreOf(a));
    const found: Section[] = [];
    let room = ROOM;
    for (const section of ids.flatMap((id) => this.#sections[id] ?? [])) {
      const size = titleOf(section).length + section.text.length;
      if (size > room) continue;
      room -= size;
      found.push(section);
    }
    return found;
  }

  /** Each match's share of the best score, so that a long screen does not drown a short goal. */
  #shares(query: string): Map<number, number> {
    const results = this.#index.search([...new Set(termsOf(query))].join(' '));
    const shares = results.map(({ id, score }) => [Number(id), score / (results[0]?.score ?? score)] as const);
    return new Map(shares.filter(([, share]) => share >= LEAST_SHARE));
  }
}
