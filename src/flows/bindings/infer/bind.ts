import type { Cited, Shape } from '../../../core/shape.js';
import { elementAt } from '../../../screen/screen.js';
import type { Binding, BindingContext } from '../binding.js';
import { rowsOf } from '../layout.js';
import { attempt, Miss } from '../miss.js';
import { type Absence, readScope } from '../read/read.js';
import { isLeaf, isSameValue, itemShapeOf, itemsOf } from '../tree.js';
import { inferFlag } from './flag.js';
import { inferLeaf } from './leaf.js';
import { inferCount, type Listed, listsFor, locatorOf, withLookalikes } from './list.js';
import { distinct, type Sample, type Site } from './site.js';

/** Digests from where a value was present only guess at its absence, so a few are enough. */
const MOST_GUESSES = 3;

/** Works out from a model's citations how to read the same output with no model, or says why that cannot be done. */
export function bind(cited: Cited, context: BindingContext): { binding: Binding } | { reason: string } {
  const { shape, screen } = context;
  const place = { context, scope: screen, path: [] };
  const result = attempt(() => {
    const binding = infer([{ cited, scope: screen, whole: cited }], { context, shape, path: [], repeats: false });
    recordAbsences(readScope(binding, shape, { ...place, trusting: true }).absences);
    if (isSameValue(readScope(binding, shape, place).cited, cited)) return binding;
    throw new Miss([], "reading it again by code does not give the model's answer");
  });
  return result instanceof Miss ? { reason: result.message } : { binding: result };
}

function recordAbsences(absences: Absence[]): void {
  for (const binding of distinct(absences.map((absence) => absence.binding))) {
    const digests = (wasAbsent: boolean) =>
      distinct(absences.flatMap((each) => (each.binding === binding && !!each.miss === wasAbsent && each.rest) || []));
    binding.absent = distinct([...digests(true), ...digests(false).slice(0, MOST_GUESSES)]).sort();
  }
}

function infer(samples: Sample[], site: Site): Binding {
  const present = samples.filter(({ cited }) => cited.kind !== 'missing');
  if (!present.length) return { unseen: true, absent: [] };
  const binding = inferPresent(present, site);
  return site.shape.missing ? { ...binding, absent: [] } : binding;
}

function inferPresent(samples: Sample[], site: Site): Binding {
  const { shape } = site;
  switch (shape.kind) {
    case 'object':
      return { fields: inferFields(Object.entries(shape.fields), samples, site) };
    case 'tuple':
      return {
        items: shape.items.map((item, at) =>
          infer(
            pick(samples, (cited) => itemsOf(cited)[at]),
            inside(site, item, at),
          ),
        ),
      };
    case 'list':
      return inferList(itemShapeOf(shape), samples, site);
    case 'record':
      return inferRecord(shape, samples, site);
    case 'union':
      return { either: shape.options.map((_, option) => inferOption(option, samples, site)) };
    case 'boolean':
      return inferFlag(samples, site);
    case 'number': {
      const lists = samples.flatMap((sample) => countedList(sample, site) ?? []);
      return lists.length === samples.length ? inferCount(lists, site) : inferLeaf(samples, site);
    }
    default:
      return inferLeaf(samples, site);
  }
}

function inferFields(fields: [string, Shape][], samples: Sample[], site: Site): Record<string, Binding> {
  const bindings = fields.map(([key, shape]) => {
    const own = pick(samples, (cited) => fieldOf(cited, key));
    return [key, infer(own, inside(site, shape, key))] as const;
  });
  return Object.fromEntries(bindings);
}

function fieldOf(cited: Cited, name: string): Cited | undefined {
  if (cited.kind === 'record') return cited.entries.find(({ key }) => key.kind === 'leaf' && key.value === name)?.value;
  return cited.kind === 'object' ? cited.fields[name] : undefined;
}

/** A record that has every key of its enum is an object in all but name. */
function inferRecord(shape: Extract<Shape, { kind: 'record' }>, samples: Sample[], site: Site): Binding {
  const [first] = samples;
  const keys = shape.key.kind === 'enum' ? shape.key.values.map(String) : [];
  const isComplete = keys.length > 0 && samples.every(({ cited }) => keys.every((key) => fieldOf(cited, key)));
  if (!isComplete || first?.cited.kind !== 'record') return inferList(itemShapeOf(shape), samples, site);
  const inOrder = first.cited.entries.flatMap(({ key }) => (key.kind === 'leaf' ? [String(key.value)] : []));
  // The keys are the schema's own words, so they may serve as labels.
  const keyless = samples.map((sample): Sample => {
    const items = inOrder.flatMap((key) => fieldOf(sample.cited, key) ?? []);
    return { ...sample, whole: { kind: 'list', items } };
  });
  return {
    fields: inferFields(
      inOrder.map((key) => [key, shape.value]),
      keyless,
      site,
    ),
  };
}

function inferList(item: Shape, samples: Sample[], site: Site): Binding {
  const choices = samples.filter(({ cited }) => itemsOf(cited).length > 0).map((sample) => listsFor(sample, site));
  if (!choices.length) throw new Miss(site.path, 'the list is empty, so there is no row to learn from');
  if (choices.some(({ length }) => length === 0)) throw new Miss(site.path, 'its items are not the rows of one list');
  const inferAt = (index: number): Binding => {
    const lists = choices.flatMap((each) => each.at(index) ?? []);
    const locator = locatorOf(lists, site);
    const rows = lists.flatMap(({ cited, rows }) =>
      itemsOf(cited).flatMap((each, at) => (rows[at] ? [{ cited: each, whole: each, scope: rows[at] }] : [])),
    );
    const each = infer(rows, { ...inside(site, item, 0), repeats: true });
    return withLookalikes({ ...locator, each }, lists, site);
  };
  // A lone item in nested lists could be a row of either.
  const innermost = attempt(() => inferAt(0));
  return innermost instanceof Miss ? inferAt(-1) : innermost;
}

function inferOption(option: number, samples: Sample[], site: Site): Binding | null {
  const own = pick(samples, (cited) => (cited.kind === 'union' && cited.option === option ? cited.value : undefined));
  const shape = site.shape.kind === 'union' ? site.shape.options[option] : undefined;
  if (!shape || !own.length) return null;
  // Without a tag that the screen shows, one form could go on fitting when the screen has become another.
  const isTagged = shape.kind === 'object' && Object.values(shape.fields).some(({ kind }) => kind === 'enum');
  if (!isLeaf(shape) && !isTagged)
    throw new Miss(site.path, 'nothing on the screen says which option of the union it is');
  return infer(own, { ...site, shape });
}

function countedList(sample: Sample, { context }: Site): Listed | undefined {
  const element = sample.cited.kind === 'leaf' ? elementAt(context.screen, sample.cited.ref ?? 0) : undefined;
  return element?.role === 'list' ? { ...sample, element, rows: rowsOf(element) } : undefined;
}

function pick(samples: Sample[], part: (cited: Cited) => Cited | undefined): Sample[] {
  return samples.flatMap((sample) => {
    const cited = part(sample.cited);
    return cited ? [{ ...sample, cited }] : [];
  });
}

function inside(site: Site, shape: Shape, key: string | number): Site {
  return { ...site, shape, path: [...site.path, key] };
}
