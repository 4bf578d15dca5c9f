// Whether each var that a step names will have a value by then, as far as that can be told before a run.
import { ConfigError } from '../../core/errors.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/text.js';
import type { Fault } from '../../flows/store/issues.js';
import { shownPath } from '../../flows/store/names.js';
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
  names: string[];
  sheets: Sheet[];
}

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
  /** The vars that were given, and those of the steps so far. */
  readonly #set: string[];
  readonly #advice: string;

  constructor(steps: Step[], given: string[], advice: string) {
    this.#all = flatten(steps);
    this.#set = [...given];
    this.#advice = advice;
  }

  list(steps: Step[], surround: Surround): void {
    for (const { step } of planOf(steps, (agent) => agent).turns) this.#step(step, surround);
  }

  #step(step: Step, outer: Surround): void {
    const { action, loop, outputVariable } = step;
    const uses = usesOf(step);
    const surround = { names: [...outer.names, ...step.dependsOn.map(varNameOf)], sheets: [...outer.sheets] };
    const expect = (key: string, names: string[]) => {
      for (const problem of names.flatMap((name) => this.#problemOf(name, surround) ?? []))
        this.faults.push({ path: [...step.path, key], problem });
    };
    expect('shouldRun', uses.shouldRun);
    expect('loopOver', uses.loopOver);
    if (loop) surround.names.push(loop.as);
    if (loop && 'file' in loop.over) surround.sheets.push(this.#sheet(step, loop, loop.over.file));
    expect('vars', uses.vars);
    surround.names.push(...Object.keys(step.vars));
    if (action.kind !== 'task') expect(action.kind, uses.action);
    else
      for (const name of action.task.needs)
        expect(action.task.goal.includes(`{{${name}}}`) ? 'goal' : 'guardrails', [name]);
    if (outputVariable && step.branches) this.#set.push(outputVariable);
    for (const list of listsIn(step)) this.list(list, surround);
    if (outputVariable) this.#set.push(outputVariable);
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

  #problemOf(name: string, { names, sheets }: Surround): string | undefined {
    const owner = sheets.findLast(({ loop }) => name.startsWith(`${loop.as}.`));
    if (owner) return lackIn(owner, name.slice(owner.loop.as.length + 1));
    const known = [...this.#set, ...names];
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
  audit.list(steps, { names: [], sheets: [] });
  return audit.faults;
}
