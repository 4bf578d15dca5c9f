// Writes flow.schema.json from the zod schemas. Run `npm run build` before it, and `npm run format` after.
import { writeFileSync } from 'node:fs';
import { flowJsonSchema } from '../dist/flows/store/json-schema.js';

writeFileSync(new URL('flow.schema.json', import.meta.url), `${JSON.stringify(flowJsonSchema(), null, 2)}\n`);
