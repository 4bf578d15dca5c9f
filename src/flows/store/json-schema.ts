import { z } from 'zod/v4';
import { ACTION_NAMES } from '../../core/actions.js';
import { ROLES } from '../../screen/screen.js';
import { bindingSchema } from '../bindings/index.js';
import { checkSchema, targetSchema } from '../syntax.js';
import { digestSchema, flowSchemaWith, stepSchemaOf } from './format.js';

const oneFieldOf = (names: readonly string[]) => names.map((name) => ({ required: [name] }));

/** What schema/flow.schema.json holds. It is draft 7, which every editor reads. */
export function flowJsonSchema(): object {
  const step = z.union(ACTION_NAMES.map(stepSchemaOf));
  const flow = flowSchemaWith(step, bindingSchema);
  const metadata = z
    .registry<Record<string, unknown>>()
    .add(flow, { title: 'A flow of playwright-mobile-agent' })
    .add(targetSchema, { id: 'target', description: 'How to find an element.', oneOf: oneFieldOf(ROLES) })
    .add(checkSchema, {
      id: 'check',
      description: 'An element in some state, or words that are absent.',
      oneOf: oneFieldOf([...ROLES, 'absent']),
    })
    .add(step, { id: 'step', description: 'An action, and the effect that it must have.' })
    .add(digestSchema, { id: 'digest', description: 'Stands for a whole screen.' })
    .add(bindingSchema, { id: 'binding', description: 'How to read an output from the screen.' });
  return z.toJSONSchema(flow, { io: 'input', target: 'draft-7', metadata });
}
