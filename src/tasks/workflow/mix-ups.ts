// Vars that have a value, but not the one that was meant. Such a workflow would pass, and test something else.
import { quote } from '../../core/text.js';
import { misspellingOf } from '../misspelt.js';
import { flatten, isPartOf, namedBy, usesOf, varNameOf, type Loop, type Step } from './step.js';

/** Vars that a step gives to itself and to the steps within it. They hide all others of their names. */
export interface Layer {
  step: Step;
  names: string[];
  /** Set where the names are the columns of a file. */
  file?: string;
}

const sourceOf = ({ step, file }: Layer) => (file ? `a column of ${file}` : `a var of ${quote(step.title)}`);

/** Nobody can tell which vars a function reads. */
function hasCode(step: Step): boolean {
  return flatten([step]).some(
    ({ action, shouldRun }) =>
      action.kind === 'handler' ||
      typeof shouldRun === 'function' ||
      ('test' in action && typeof action.test === 'function'),
  );
}

function isUsedIn(step: Step, root: string): boolean {
  return hasCode(step) || flatten([step]).some((each) => namesIn(each).some((name) => isPartOf(name, root)));
}

const namesIn = (step: Step) => Object.values(usesOf(step)).flat();

/** A step's own vars may hide an earlier output on purpose, but a file's columns are not in sight of its writer. */
export function hiddenOutput(name: string, layers: Layer[], setters: Step[]): string | undefined {
  const layer = layers.findLast(({ names }) => names.some((root) => isPartOf(name, root)));
  if (!layer) return undefined;
  const within = flatten([layer.step]);
  const setter = setters.find(
    (step) => isPartOf(name, step.outputVariable ?? '') && (layer.file || within.includes(step)),
  );
  return setter && `{{${name}}} would be ${sourceOf(layer)}, and not the output of ${quote(setter.title)}. Rename one.`;
}

export function misspeltVar(name: string, layers: Layer[]): string | undefined {
  const isOwn = ({ names, file }: Layer) => !file && names.some((root) => isPartOf(name, root));
  if (layers.some(isOwn)) return undefined;
  for (const layer of layers) {
    const { step, names, file } = layer;
    const isUsed = (root: string) => isUsedIn(step, root) || (file && isUsedIn(step, `${step.loop?.as}.${root}`));
    const slip = misspellingOf(
      name,
      names.filter((root) => !isUsed(root) && !step.dependsOn.map(varNameOf).includes(root)),
    );
    if (slip) return `Nothing uses ${quote(slip)}, ${sourceOf(layer)}. Did you mean ${quote(name)}?`;
  }
  return undefined;
}

function takesDefault(step: Step): boolean {
  const all = flatten([step]);
  const given = all.flatMap(({ vars }) => Object.keys(vars));
  return all.some(
    ({ action }) =>
      action.kind === 'task' &&
      namedBy(action.task).some((name) => name in (action.task.options.vars ?? {}) && !given.includes(name)),
  );
}

/** A loop may be there only to repeat its steps. It is not if it lists words, or if a var seems to be meant for its items. */
function isRepeat(step: Step, over: Loop['over']): boolean {
  if ('file' in over) return flatten([step]).every((each) => usesOf(each).action.length === 0);
  return 'list' in over ? over.list.every((item) => typeof item === 'number') : !takesDefault(step);
}

export function idleLoop(step: Step, { over, as, spreads }: Loop, columns: string[]): string | undefined {
  if (isRepeat(step, over) || [as, ...(spreads ? columns : [])].some((root) => isUsedIn(step, root))) return undefined;
  const same = 'so every round would be the same';
  if (!('file' in over)) return `No step of the loop uses {{${as}}}, ${same}. To give it another name, set loopVar.`;
  return columns.length
    ? `No step of the loop uses a column of its file, ${same}. It has ${columns.join(', ')}.`
    : undefined;
}
