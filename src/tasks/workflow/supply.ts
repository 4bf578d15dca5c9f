// Whether each var that a step names will have a value by then, as far as that can be told before a run.
import { ConfigError } from '../../core/errors.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/text.js';
import type { Fault } from '../../flows/store/issues.js';
import { shownPath } from '../../flows/store/names.js';
import { hiddenOutput, idleLoop, misspeltVar, type Layer } from './mix-ups.js';
import { planOf } from './order.js';
import { readRows, type Row } from './rows/index.js';
import { flatten, isPartOf, listsIn, usesOf, varNameOf, type Loop, type Source, type Step } from './step.js';

/** Within a loop over a file: which columns its rows have. */
interface Sheet {
  loop: Loop;
  file: string;
  /** Unset if the file cannot be read or has no rows, and so says nothing of its columns. */
  rows: Row[] | undefined;
}

/** What a step has from the steps around it. */
interface Surround {
  layers: Layer[];
  sheets: Sheet[];
}

const columnsOf = (rows: Row[] = []) => [...new Set(rows.flatMap(({ values }) => Object.keys(values)))];

function lackIn({ file, rows = [] }: Sheet, name: string): string | undefined {
  const lacking = rows.filter(({ values }) => !Object.keys(values).some((column) => isPartOf(name, column)));
  if (!lacking[0]) return undefined;
  if (lacking.length < rows.length) return `In ${file}, ${lacking[0].where} has no ${quote(name)}.`;
  const columns = Object.keys(lacking[0].values);
  return `${file} has no column ${quote(name)}.${didYouMean(name, columns) || ` It has ${columns.join(', ')}.`}`;
}

class Audit {
  readonly faults: Fault[] = [];
  readonly #all: Step[];
  readonly #given: string[];
  /** The steps so far that have an outputVariable. */
  readonly #setters: Step[] = [];
  readonly #advice: string;

  constructor(steps: Step[], given: string[], advice: string) {
    this.#all = flatten(steps);
    this.#given = given;
    this.#advice = advice;
  }

  list(steps: Step[], surround: Surround): void {
    for (const { step } of planOf(steps, (agent) => agent).turns) this.#step(step, surround);
  }

  #step(step: Step, outer: Surround): void {
    const { action, loop, outputVariable } = step;
    const uses = usesOf(step);
    const surround = { layers: [...outer.layers], sheets: [...outer.sheets] };
    const earlier = this.faults.length;
    const note = (key: string, problem: string | undefined) =>
      problem && this.faults.push({ path: [...step.path, key], problem });
    const expect = (key: string, names: string[]) => {
      for (const name of names) note(key, this.#problemOf(name, surround) ?? this.#mixUpOf(name, surround));
    };
    surround.layers.push({ step, names: step.dependsOn.map(varNameOf) });
    expect('shouldRun', uses.shouldRun);
    expect('loopOver', uses.loopOver);
    const sheet = loop && 'file' in loop.over ? this.#sheet(step, loop, loop.over.file) : undefined;
    if (sheet) surround.sheets.push(sheet);
    if (sheet?.loop.spreads) surround.layers.push({ step, names: columnsOf(sheet.rows), file: sheet.file });
    if (loop) surround.layers.push({ step, names: [loop.as] });
    expect('vars', uses.vars);
    surround.layers.push({ step, names: Object.keys(step.vars) });
    if (action.kind !== 'task') expect(action.kind, uses.action);
    else
      for (const name of new Set(uses.action)) {
        const key = action.task.goal.includes(`{{${name}}}`) ? 'goal' : 'guardrails';
        if (action.task.needs.includes(name)) expect(key, [name]);
        else note(key, this.#mixUpOf(name, surround));
      }
    if (outputVariable && step.branches) this.#setters.push(step);
    for (const list of listsIn(step)) this.list(list, surround);
    if (outputVariable) this.#setters.push(step);
    // A fault within the loop is the likelier cause.
    if (loop && this.faults.length === earlier)
      note(sheet ? 'inputFile' : 'loopOver', idleLoop(step, loop, columnsOf(sheet?.rows)));
  }

  #sheet(step: Step, loop: Loop, input: Source): Sheet {
    const file = shownPath(input.path);
    try {
      const rows = readRows(input);
      if (rows.length) return { loop, file, rows };
      if (!loop.allowEmpty) throw new ConfigError(`${file} has no rows. If that is right, add allowEmpty: true.`);
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      this.faults.push({ path: [...step.path, 'inputFile'], problem: error.message });
    }
    return { loop, file, rows: undefined };
  }

  #mixUpOf(name: string, { layers, sheets }: Surround): string | undefined {
    const isColumn = sheets.some((sheet) => sheet.loop.spreads && !lackIn(sheet, name));
    return hiddenOutput(name, layers, this.#setters) ?? (isColumn ? undefined : misspeltVar(name, layers));
  }

  #problemOf(name: string, { layers, sheets }: Surround): string | undefined {
    const owner = sheets.findLast(({ loop }) => name.startsWith(`${loop.as}.`));
    if (owner) return lackIn(owner, name.slice(owner.loop.as.length + 1));
    const known = [
      ...this.#given,
      ...this.#setters.flatMap(({ outputVariable }) => outputVariable ?? []),
      ...layers.flatMap(({ names, file }) => (file ? [] : names)),
    ];
    const lacks = sheets.filter(({ loop }) => loop.spreads).map((sheet) => lackIn(sheet, name));
    if (known.some((root) => isPartOf(name, root)) || lacks.includes(undefined)) return undefined;
    const setter = this.#all.find(({ outputVariable }) => outputVariable && isPartOf(name, outputVariable));
    if (setter)
      return `{{${name}}} is set by ${quote(setter.title)}, which has not run by then. Move that step up, or name it in dependsOn.`;
    const hint = didYouMean(name, known).trim() || (lacks.at(-1) ?? this.#advice);
    return `{{${name}}} has no value. ${hint}`;
  }
}

/** It reads each inputFile. `advice` says how to give a var that nothing sets. */
export function faultsOfSupply(steps: Step[], given: string[], advice: string): Fault[] {
  const audit = new Audit(steps, given, advice);
  audit.list(steps, { layers: [], sheets: [] });
  return audit.faults;
}
