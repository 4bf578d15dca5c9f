import { readFileSync } from 'node:fs';

/** @type {import('./runner.js').Programme} */
export const programme = JSON.parse(readFileSync(process.env.FAULTS_PROGRAMME ?? '', 'utf8'));
