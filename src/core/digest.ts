import { createHash } from 'node:crypto';

/** Stands in a flow for content that the flow must not hold. */
export function digestOf(content: string | Buffer): string {
  return `sha256:${createHash('sha256').update(content).digest('hex').slice(0, 16)}`;
}
