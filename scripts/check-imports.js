// Checks the import rules of src/, or of the folder that is given: node scripts/check-imports.js [folder]
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './commands.js';

/** Each may import itself and those after it, types included. */
const LAYERS = [
  'index',
  'cli',
  'fixtures',
  'reporter',
  'live',
  'player',
  'tasks',
  'agent',
  'flows',
  'drive',
  'bridge',
  'model',
  'screen',
  'core',
];

/** The layers that may load a package at run time. Its types are free to all. */
const CONFINED = [
  { packages: /^(@playwright\/|playwright(-core)?(\/|$))/, layers: ['fixtures', 'reporter'] },
  { packages: /^(@wdio\/|webdriver(io)?(\/|$))/, layers: ['bridge'] },
  { packages: /^openai(\/|$)/, layers: ['model'] },
];

// `import { type A }` still loads the module under verbatimModuleSyntax, so only `import type` is left out.
const STATIC = /^(?:import|export)(?<type> type)?\s(?:[\w$\s,*{}]*?\bfrom\s)?['"](?<specifier>[^'"]+)['"]/gm;
const DYNAMIC = /(?<type>typeof )?\b(?:import|require)\(\s*['"](?<specifier>[^'"]+)['"]/g;

/** @typedef {{ specifier: string, isType: boolean, line: number }} Import */

/**
 * @param {string} source
 * @returns {Import[]}
 */
function importsOf(source) {
  return [...source.matchAll(STATIC), ...source.matchAll(DYNAMIC)].map(({ groups, index }) => ({
    specifier: groups?.specifier ?? '',
    isType: groups?.type !== undefined,
    line: source.slice(0, index).split('\n').length,
  }));
}

/** @param {string} file From the checked folder. */
function layerOf(file) {
  return path.parse(file.split(path.sep)[0] ?? '').name;
}

/**
 * @param {string} file
 * @param {Import} imported
 */
function faultOf(file, { specifier, isType }) {
  const layer = layerOf(file);
  if (specifier.startsWith('.')) {
    const target = layerOf(path.join(path.dirname(file), specifier));
    const pointsDown = LAYERS.indexOf(target) >= LAYERS.indexOf(layer);
    return pointsDown ? undefined : `${layer} imports ${specifier}, which is not below it`;
  }
  const owners = CONFINED.find(({ packages }) => packages.test(specifier))?.layers;
  if (isType || !owners || owners.includes(layer)) return undefined;
  return `${layer} loads ${specifier}, which only ${owners.join(' and ')} may`;
}

/**
 * @param {string} folder
 * @param {string} file
 */
function faultsIn(folder, file) {
  const shown = path.relative('.', path.join(folder, file));
  if (!LAYERS.includes(layerOf(file))) return [`${shown}: ${layerOf(file)} is not a layer`];
  return importsOf(readFileSync(path.join(folder, file), 'utf8')).flatMap((imported) => {
    const fault = faultOf(file, imported);
    return fault ? [`${shown}:${imported.line}: ${fault}`] : [];
  });
}

const folder = process.argv[2] ?? path.join(ROOT, 'src');
const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => /\.[cm]?[jt]sx?$/.test(file));
const faults = files.flatMap((file) => faultsIn(folder, file));
if (faults.length) {
  console.error(`${faults.join('\n')}\n\nThe layers, from the top (scripts/check-imports.js): ${LAYERS.join(', ')}.`);
  process.exitCode = 1;
} else {
  console.log(`The imports of ${files.length} files keep to the rules.`);
}
