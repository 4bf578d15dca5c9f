import path from 'node:path';
import { shellWord } from '../../core/text.js';
import { portablePath } from '../../flows/store/names.js';
import type { Venue } from '../venue.js';

type Project = Pick<Venue['project'], 'name' | 'dir' | 'config' | 'hasOthers'>;

const FOUND_CONFIG = /^playwright\.config\.[cm]?[jt]s$/;

/** What runs the spec, from the config's folder. */
export function commandFor({ name, dir, config, hasOthers }: Project, spec: string): string {
  // Playwright takes the path for a regular expression, in which a dot does no harm.
  const filter = portablePath(dir, spec)
    .replace(/^(\.\.\/)+/, '')
    .replace(/[\\^$*+?()[\]{}|]/g, String.raw`\$&`);
  const options = [
    ...(FOUND_CONFIG.test(path.basename(config)) ? [] : [`--config=${shellWord(path.basename(config))}`]),
    ...(hasOthers && name ? [`--project=${shellWord(name)}`] : []),
  ];
  return ['npx playwright test', shellWord(filter), ...options].join(' ');
}
