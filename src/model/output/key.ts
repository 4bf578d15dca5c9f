import type { Shape } from '../../core/shape.js';

const MISSING = { null: '|null', undefined: '?' };

/**
 * A shape as a short text, such as `{items:[{name:string,price:number}],total:number "in dollars"}`.
 * It is part of a flow's key, so a change to this notation orphans every flow that has an output.
 */
export function shapeKey(shape: Shape): string {
  const missing = shape.missing ? MISSING[shape.missing] : '';
  return `${formOf(shape)}${missing}${shape.description ? ` ${JSON.stringify(shape.description)}` : ''}`;
}

function formOf(shape: Shape): string {
  switch (shape.kind) {
    case 'string':
      return shape.format ? `string(${shape.format})` : 'string';
    case 'number':
      return shape.integer ? 'integer' : 'number';
    case 'boolean':
    case 'date':
      return shape.kind;
    case 'enum': {
      const values = shape.values.map((value) => JSON.stringify(value));
      return values.sort().join('|');
    }
    case 'list':
      return `[${shapeKey(shape.item)}]`;
    case 'tuple':
      return `tuple(${shape.items.map(shapeKey).join(',')})`;
    case 'object': {
      // Sorted, so that moving a field in the schema keeps its flows.
      const fields = Object.entries(shape.fields).sort(([a], [b]) => (a < b ? -1 : 1));
      return `{${fields.map(([key, field]) => `${keyText(key)}:${shapeKey(field)}`).join(',')}}`;
    }
    case 'record':
      return `{[${shapeKey(shape.key)}]:${shapeKey(shape.value)}}`;
    case 'union':
      return `(${shape.options.map(shapeKey).join('|')})`;
  }
}

function keyText(key: string): string {
  return /^[\w$]+$/.test(key) ? key : JSON.stringify(key);
}
