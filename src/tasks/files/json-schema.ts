import { z } from 'zod/v4';
import { KINDS } from '../workflow/fields.js';
import { writtenTask, writtenVars } from './format.js';
import { writtenJudged } from './judged.js';
import { keywordsSchema } from './keywords.js';
import { writtenSchemas } from './workflow.js';

const oneKeyOf = (...keys: string[]) => ({ anyOf: keys.map((key) => ({ required: [key] })) });

/** What schema/task.schema.json holds. It is draft 7, which every editor reads. */
export function taskJsonSchema(): object {
  const entry = z.union([writtenTask, writtenJudged]);
  const document = z.union([entry, z.array(entry)]);
  const metadata = z
    .registry<Record<string, unknown>>()
    .add(document, { title: 'Tasks of playwright-mobile-agent' })
    .add(writtenTask, { id: 'task', description: 'A goal with a name, and its options.' })
    .add(writtenJudged, {
      id: 'judged',
      description: "A task that code judges by the app's state.",
      allOf: [oneKeyOf('goal', 'templates'), oneKeyOf('criteria', 'answer', 'impossible')],
    })
    .add(writtenVars, { description: "Values for the {{names}} in the goal. The caller's are merged over them." })
    .add(keywordsSchema, { id: 'output', description: 'The JSON Schema of what is read from the screen.' });
  return z.toJSONSchema(document, { io: 'input', target: 'draft-7', metadata });
}

/** What schema/workflow.schema.json holds. A folder of workflows may hold their tasks too. */
export function workflowJsonSchema(): object {
  const { workflow, step } = writtenSchemas();
  const entry = z.union([workflow, writtenTask]);
  const document = z.union([entry, z.array(entry)]);
  const metadata = z
    .registry<Record<string, unknown>>()
    .add(document, { title: 'Workflows of playwright-mobile-agent' })
    .add(workflow, { id: 'workflow', description: 'Steps with a name, which become one test.' })
    .add(step, { id: 'step', description: `It has one of ${KINDS.join(', ')}.` })
    .add(writtenTask, { id: 'task', description: 'A goal with a name, and its options.' })
    .add(keywordsSchema, { id: 'output', description: 'The JSON Schema of what is read from the screen.' });
  return z.toJSONSchema(document, { io: 'input', target: 'draft-7', metadata });
}
