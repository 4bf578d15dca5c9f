import { readFileSync } from 'node:fs';

/**
 * A bundle's first comment. The licences ask that their text goes wherever the code does.
 * @param {string[]} packages Those that it includes.
 */
export function licencesOf(packages) {
  const texts = packages.map((name) => `Includes ${name}.\n\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}`);
  return `/*! ${texts.join('\n')}*/`;
}
