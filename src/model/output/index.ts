export { decodeCited } from './decode.js';
export { shapeKey } from './key.js';
export { plainValue } from './plain.js';
export { isSchema, type Output, type OutputSchema, parseOutput } from './schema.js';
export { shapeOf } from './shape-of.js';
export { wireSchema } from './wire.js';
