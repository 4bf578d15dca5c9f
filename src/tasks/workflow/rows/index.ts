import { existsSync } from 'node:fs';
import path from 'node:path';
import { ConfigError } from '../../../core/errors.js';
import { shownPath } from '../../../flows/store/names.js';
import { inFile, readText } from '../../files/read.js';
import type { Source } from '../step.js';
import { csvRows } from './csv.js';
import { jsonRows } from './json.js';

export interface Row {
  /** How a person finds it in the file, such as "line 3". */
  where: string;
  values: Record<string, unknown>;
}

export function readRows(input: Source): Row[] {
  const [shown, extension] = [shownPath(input.path), path.extname(input.path).toLowerCase()];
  if (!existsSync(input.path)) throw new ConfigError(`There is no file ${shown}.`);
  if (!['.csv', '.tsv', '.txt', '.json'].includes(extension))
    throw new ConfigError(`${shown} is not a .csv, .tsv, .txt or .json file. Save it as CSV.`);
  return inFile(shown, () => {
    const text = readText(input.path);
    return extension === '.json' ? jsonRows(text) : csvRows(text, input);
  });
}
