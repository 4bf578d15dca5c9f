import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { FlowKey, Route } from '../../src/flows/flow.js';
import { fileOf } from '../../src/flows/store/names.js';

export const KEY: FlowKey = { platform: 'web', kind: 'run', goal: 'Add the {{product}}' };

export const SAMPLE = `version: 1
kind: run
goal: Add the {{product}}
routes:
  - from:
      - { heading: Products }
    steps:
      - tap: { button: Add, in: "{{product}}" }
        expect: { text: Added }
    proof:
      - { text: Added }
`;

/** With no arguments, the route of `SAMPLE`. */
export function routeOf({ from = 'Products', button = 'Add' } = {}): Route {
  const added = { role: 'text', name: 'Added' } as const;
  return {
    from: [{ role: 'heading', name: from }],
    steps: [{ action: { do: 'tap', on: { role: 'button', name: button, in: ['{{product}}'] } }, effect: [added] }],
    proof: [added],
  };
}

/** Writes the file of a flow under a flows folder, and returns its path. */
export function save(flowsDir: string, content: string | Buffer, key = KEY): string {
  const file = fileOf(flowsDir, key);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}
