// The file of the option `appNotes`. People edit it too, so lines are only ever added.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { distance } from 'fastest-levenshtein';
import { ConfigError } from '../../core/errors.js';
import { shownPath } from '../../flows/store/names.js';
import { cannotWrite, makeFolder, replaceFile } from '../../flows/store/replace.js';
import { decode } from '../../flows/store/source.js';
import { readBytes } from './load.js';

const VERSION = 1;
const MOST_LESSONS = 100;
const MARKER = /<!--\s*playwright-mobile-agent notes, version (\d+)/;
const HEADING = '## Learned by the agent';
const PREAMBLE = `<!-- playwright-mobile-agent notes, version ${VERSION}. A model wrote the list below, and models read it. Review it like code. -->`;
const ITEM = /^\s*[-*+]\s/;
/** The share of its characters in which a lesson may differ from a line, and still say the same. */
const ALIKE = 0.15;

export function expectKnownVersion(text: string, file: string): void {
  const version = Number(MARKER.exec(text)?.[1] ?? VERSION);
  if (version <= VERSION) return;
  throw new ConfigError(
    `${shownPath(file)} has version ${version}, and this release reads up to version ${VERSION}. Update playwright-mobile-agent.`,
  );
}

function gistOf(line: string): string {
  return line.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

function isSaid(lesson: string, lines: string[]): boolean {
  const gist = gistOf(lesson);
  return lines.map(gistOf).some((said) => said.includes(gist) || distance(said, gist) <= gist.length * ALIKE);
}

/** The text with the lessons that it lacks, at the end of the part that the marker begins, while that has room. */
export function withLessons(text: string, lessons: string[]): string {
  const lines = text.trim() ? text.replace(/\r?\n$/, '').split(/\r?\n/) : [];
  if (!MARKER.test(text)) lines.push(...(lines.length ? [''] : []), HEADING, '', PREAMBLE);
  const start = lines.findIndex((line) => MARKER.test(line));
  const next = lines.findIndex((line, at) => at > start && /^#{1,6}\s/.test(line));
  const own = lines.slice(start, next === -1 ? undefined : next);
  const room = MOST_LESSONS - own.filter((line) => ITEM.test(line)).length;
  const added: string[] = [];
  for (const lesson of lessons)
    if (added.length < room && !isSaid(lesson, [...lines, ...added])) added.push(`- ${lesson}`);
  if (added.length === 0) return text;

  const last = start + own.findLastIndex((line) => line.trim());
  lines.splice(last + 1, 0, ...(ITEM.test(lines[last] ?? '') ? [] : ['']), ...added);
  return [...lines, ''].join(text.includes('\r\n') ? '\r\n' : '\n');
}

/** Changes the file as it is now, under a lock, so that workers lose nothing of each other's. */
export async function addLessons(file: string, lessons: string[]): Promise<void> {
  const { lockFile } = await import('../../flows/store/files.js');
  try {
    await makeFolder(path.dirname(file));
    const release = await lockFile(file);
    try {
      const { text, badLine } = existsSync(file) ? decode(readBytes(file)) : { text: '' };
      if (badLine) throw new Error(`line ${badLine} is not UTF-8. Save the file again as UTF-8.`);
      expectKnownVersion(text, file);
      const changed = withLessons(text, lessons);
      if (changed !== text) await replaceFile(file, changed);
    } finally {
      await release();
    }
  } catch (error) {
    throw cannotWrite(file, error);
  }
}
