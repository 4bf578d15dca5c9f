import { withoutStack } from '../suite.js';

/** A line of the source that Playwright quotes round a syntax error, where a key may stand. */
const QUOTED_SOURCE = /^[\s>]*\d* \|.*$/gm;

export function loadFault(what: string, said: string): string {
  const cause = withoutStack(said).replace(QUOTED_SOURCE, '').trim();
  if (/^Error: Project\(s\) .* not found/.test(cause)) return `${cause.slice('Error: '.length)}\nCorrect --project.`;
  return `Playwright could not load ${what}.\n${cause}\nMend it until \`npx playwright test --list\` passes.`;
}
