import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

/** Reads the app files that `writeAppFile` makes. */
export function readAppFile(file, extensions) {
  if (!extensions.includes(path.extname(file)))
    throw new Error(`New app path '${file}' did not have extension(s): ${extensions.join(',')}`);
  if (!existsSync(file)) throw new Error(`The application at '${file}' does not exist or is not accessible`);
  return JSON.parse(readFileSync(file.endsWith('.app') ? path.join(file, 'app.json') : file, 'utf8'));
}
