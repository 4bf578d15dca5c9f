// Writes the JSON Schemas from the zod schemas. Run `npm run build` before it, and `npm run format` after.
import { writeFileSync } from 'node:fs';
import { flowJsonSchema } from '../dist/flows/store/json-schema.js';
import { taskJsonSchema, workflowJsonSchema } from '../dist/tasks/files/json-schema.js';
import { graphJsonSchema } from '../dist/tasks/suggest/format.js';

for (const [name, schema] of Object.entries({
  flow: flowJsonSchema(),
  graph: graphJsonSchema(),
  task: taskJsonSchema(),
  workflow: workflowJsonSchema(),
}))
  writeFileSync(new URL(`${name}.schema.json`, import.meta.url), `${JSON.stringify(schema, null, 2)}\n`);
