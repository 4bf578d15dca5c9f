// The forms of a field that the schemas of tasks, workflows and states share.
import { z } from 'zod/v4';

export const flag = z.boolean({ error: 'true or false.' });
export const number = z.number({ error: 'a number.' });
export const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()], {
  error: 'text, a number, a boolean or null.',
});

/** A list of one item or more. */
export function listOf<Item extends z.ZodType>(item: Item) {
  return z.array(item, { error: 'a list.' }).min(1, { error: 'a list that is not empty.' });
}

export function callable<Fn>() {
  return z.custom<Fn>((value) => typeof value === 'function', { error: 'a function.' });
}
