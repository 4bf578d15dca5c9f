import { createHash } from 'node:crypto';

/** Flows and results store these, so the form cannot change. */
export function shortHash(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 16);
}

/** Stands in a flow for content that the flow must not hold. */
export function digestOf(content: string | Buffer): string {
  return `sha256:${shortHash(content)}`;
}
