import path from 'node:path';
import { portablePath } from '../../flows/store/names.js';
import type { Venue } from '../venue.js';

type Project = Pick<Venue['project'], 'name' | 'dir' | 'config' | 'hasOthers'>;

const FOUND_CONFIG = /^playwright\.config\.[cm]?[jt]s$/;

/** Double quotes mean the same to every shell, as long as nothing in them expands. */
function word(text: string): string {
  if (/^[\p{L}\p{N}_./:=-]+$/u.test(text)) return text;
  return /["$`\\!%]/.test(text) ? `'${text.replaceAll("'", String.raw`'\''`)}'` : `"${text}"`;
}

/** What runs the spec, from the config's folder. */
export function commandFor({ name, dir, config, hasOthers }: Project, spec: string): string {
  // Playwright takes the path for a regular expression, in which a dot does no harm.
  const filter = portablePath(dir, spec)
    .replace(/^(\.\.\/)+/, '')
    .replace(/[\\^$*+?()[\]{}|]/g, String.raw`\$&`);
  const options = [
    ...(FOUND_CONFIG.test(path.basename(config)) ? [] : [`--config=${word(path.basename(config))}`]),
    ...(hasOthers && name ? [`--project=${word(name)}`] : []),
  ];
  return ['npx playwright test', word(filter), ...options].join(' ');
}
