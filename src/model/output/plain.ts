import type { Cited, Shape } from '../../core/shape.js';

/** The value without its citations, ready for the user's schema. */
export function plainValue(shape: Shape, cited: Cited): unknown {
  const inner = (of: Shape | undefined, value: Cited) => {
    if (!of) throw new Error(`A cited ${cited.kind} does not fit the shape of a ${shape.kind}.`);
    return plainValue(of, value);
  };
  switch (cited.kind) {
    case 'missing':
      return shape.missing === 'null' ? null : undefined;
    case 'leaf':
      // `Date` takes a date alone as UTC midnight and a time as local, just as it does in the user's `expect`.
      return shape.kind === 'date' ? new Date(String(cited.value)) : cited.value;
    case 'list': {
      const shapeAt = (at: number) => (shape.kind === 'tuple' ? shape.items[at] : undefined);
      return cited.items.map((item, at) => inner(shape.kind === 'list' ? shape.item : shapeAt(at), item));
    }
    case 'object': {
      const fields = shape.kind === 'object' ? shape.fields : {};
      return objectOf(Object.entries(cited.fields).map(([key, field]) => [key, inner(fields[key], field)]));
    }
    case 'record': {
      const record = shape.kind === 'record' ? shape : undefined;
      return objectOf(
        cited.entries.map(({ key, value }) => [String(inner(record?.key, key)), inner(record?.value, value)]),
      );
    }
    case 'union':
      return inner(shape.kind === 'union' ? shape.options[cited.option] : undefined, cited.value);
  }
}

/** `fromEntries` makes `__proto__` a plain key, where an assignment would set the prototype. */
function objectOf(entries: [string, unknown][]): Record<string, unknown> {
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
