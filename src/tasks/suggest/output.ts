// Each file ends in a digest of itself. That tells one which may be replaced from one which a person wrote or edited.
import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ConfigError, messageOf } from '../../core/errors.js';
import { shownPath } from '../../flows/store/names.js';
import { withLineFeeds } from '../../flows/store/source.js';

function sealed(file: string, text: string): string {
  const digest = createHash('sha256').update(text).digest('hex').slice(0, 12);
  const seal = `Written by tasks suggest, which replaces it only while it is unedited (${digest})`;
  return `${text}\n${file.endsWith('.yaml') ? `# ${seal}` : `<!-- ${seal} -->`}\n`;
}

function isFree(file: string): boolean {
  const entry = lstatSync(file, { throwIfNoEntry: false });
  if (!entry?.isFile()) return !entry;
  const text = withLineFeeds(readFileSync(file, 'utf8'));
  return text === sealed(file, text.replace(/\n[^\n]*\n$/, ''));
}

/** Writes all the files, or none if one is in the way. */
export function writeOutput(folder: string, texts: Record<string, string>): void {
  const files = Object.entries(texts).map(([name, text]) => ({ file: path.resolve(folder, name), text }));
  try {
    mkdirSync(folder, { recursive: true });
    const taken = files.find(({ file }) => !isFree(file));
    if (taken)
      throw new ConfigError(
        `${shownPath(taken.file)} was written or edited by someone else, so nothing was written. Move it, or name another folder with --out.`,
      );
    for (const { file, text } of files) writeFileSync(file, sealed(file, text));
  } catch (error) {
    if (error instanceof ConfigError) throw error;
    throw new ConfigError(`Cannot write to ${folder}: ${messageOf(error)}. Name another folder with --out.`);
  }
}
