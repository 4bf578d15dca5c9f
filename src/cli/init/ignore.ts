// The ignore rules that a .gitignore lacks.
import type { Answers } from './answers.js';

const FOLDERS = ['node_modules', 'test-results', 'playwright-report', 'blob-report', 'agent-report'];
const ALLURE_FOLDERS = ['allure-results', 'allure-report'];

/** The folder that a rule is about, however it is written. One that takes a folder back in is a decision too. */
function folderOf(rule: string): string {
  return rule.trim().replace(/^!?(\*\*)?\/?|\/\*{0,2}$/g, '');
}

/** What to append to a file with this text, in its own line endings. Empty if nothing is missing. */
export function missingRules(text: string, { allure }: Answers): string {
  const covered = new Set(text.split('\n').map(folderOf));
  const missing = [...FOLDERS, ...(allure ? ALLURE_FOLDERS : [])].filter((folder) => !covered.has(folder));
  if (missing.length === 0) return '';
  const ending = /\r?\n/.exec(text)?.[0] ?? '\n';
  const closing = text === '' || text.endsWith('\n') ? '' : ending;
  return closing + missing.map((folder) => `${folder}/${ending}`).join('');
}
