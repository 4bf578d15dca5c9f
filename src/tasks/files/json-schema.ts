import { z } from 'zod/v4';
import { writtenTask, writtenVars } from './format.js';
import { keywordsSchema } from './keywords.js';

/** What schema/task.schema.json holds. It is draft 7, which every editor reads. */
export function taskJsonSchema(): object {
  const document = z.union([writtenTask, z.array(writtenTask)]);
  const metadata = z
    .registry<Record<string, unknown>>()
    .add(document, { title: 'Tasks of playwright-mobile-agent' })
    .add(writtenTask, { id: 'task', description: 'A goal with a name, and its options.' })
    .add(writtenVars, { description: "Values for the {{names}} in the goal. The caller's are merged over them." })
    .add(keywordsSchema, { id: 'output', description: 'The JSON Schema of what is read from the screen.' });
  return z.toJSONSchema(document, { io: 'input', target: 'draft-7', metadata });
}
