// How a new spec gets the package: as the project's own files do.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Venue } from '../venue.js';
import { specsOf } from './place.js';

export type ModuleStyle = 'import' | 'require';

type Project = Pick<Venue['project'], 'testDir' | 'isSpec' | 'config'>;

/** How many specs are read to learn it. */
const SAMPLE = 20;

function styleIn(file: string): ModuleStyle[] {
  try {
    const source = readFileSync(file, 'utf8');
    if (/^(import|export)\b/m.test(source)) return ['import'];
    return /\brequire\(|^module\.exports\b/m.test(source) ? ['require'] : [];
  } catch {
    return [];
  }
}

/** Playwright takes `import` in any kind of package, so only files with the same extension can speak for `require`. */
export function styleOf(project: Project, file: string): ModuleStyle {
  const extension = path.extname(file);
  if (extension === '.cjs') return 'require';
  const peers = [...specsOf(project), project.config].filter((other) => path.extname(other) === extension);
  const styles = peers.slice(0, SAMPLE).flatMap(styleIn);
  return styles.filter((style) => style === 'require').length > styles.length / 2 ? 'require' : 'import';
}
