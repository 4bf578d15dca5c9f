// Type-checks the TypeScript blocks of Markdown pages, each as a module of its own, in one run of the compiler.
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT, runPackage } from '../commands.js';
import { lineAt } from './page.js';

/** @typedef {import('./page.js').Fault} Fault */
/** @typedef {{ page: string, fence: number, code: string }} Block `fence` is the line before the code's first. */

/** Its `context.ts` declares what a fragment may use without importing it. */
const PROJECT = path.join(ROOT, 'tests/docs');
const BLOCK = /^(?<indent> *)```(?:ts|typescript)\b.*\r?\n(?<code>[\s\S]*?)^\k<indent>```/gm;
const DIAGNOSTIC = /^.*block-(?<block>\d+)\.ts\((?<line>\d+),\d+\): error (?<message>.*)/s;

/** @type {Record<string, string>} */
const ADVICE = {
  TS2304: 'Define it in the block, or declare it in tests/docs/context.ts.',
  TS7028: 'Options on their own would go unchecked, so put them in test.use() or defineConfig().',
};

/**
 * @param {string} page
 * @returns {Block[]}
 */
function blocksOf(page) {
  const text = readFileSync(page, 'utf8');
  return [...text.matchAll(BLOCK)].map(({ groups, index }) => ({
    page,
    fence: lineAt(text, index),
    code: groups?.code ?? '',
  }));
}

/**
 * What the compiler says of the blocks, one entry for each error.
 * @param {Block[]} blocks
 * @param {string} folder
 */
function compile(blocks, folder) {
  const config = { extends: path.join(PROJECT, 'tsconfig.json'), include: ['.', PROJECT] };
  writeFileSync(path.join(folder, 'tsconfig.json'), JSON.stringify(config));
  for (const [index, { code }] of blocks.entries()) writeFileSync(path.join(folder, `block-${index}.ts`), code);

  const log = path.join(folder, 'tsc.log');
  const output = openSync(log, 'w');
  const passed = runPackage('typescript', ['-p', folder, '--pretty', 'false'], { stdio: ['ignore', output, output] });
  closeSync(output);
  const said = readFileSync(log, 'utf8').trim() || 'The compiler failed, and did not say why.';
  return passed ? [] : said.split(/\r?\n(?=\S)/);
}

/**
 * An error outside the blocks, as when the package is not built, is put down to the context.
 * @param {string} diagnostic
 * @param {Block[]} blocks
 * @returns {Fault}
 */
function faultOf(diagnostic, blocks) {
  const { block, line, message = '' } = DIAGNOSTIC.exec(diagnostic)?.groups ?? {};
  const source = blocks[Number(block)];
  if (!source) return { page: path.join(PROJECT, 'context.ts'), line: 1, message: diagnostic };
  const advice = ADVICE[message.slice(0, message.indexOf(':'))];
  return { page: source.page, line: source.fence + Number(line), message: advice ? `${message} ${advice}` : message };
}

/**
 * @param {string[]} pages
 * @returns {Fault[]}
 */
export function codeFaults(pages) {
  const blocks = pages.flatMap(blocksOf);
  // Inside the repo, the package's name resolves through its own `exports`, as it does for a user.
  const scratch = path.join(ROOT, '.scratch');
  mkdirSync(scratch, { recursive: true });
  const folder = mkdtempSync(path.join(scratch, 'docs-'));
  try {
    return compile(blocks, folder).map((diagnostic) => faultOf(diagnostic, blocks));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
