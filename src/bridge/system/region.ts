import { z } from 'zod/v4';
import { messageOf } from '../../core/errors.js';
import type { Loan } from '../pool/loan.js';
import type { Region } from '../../core/moment.js';

const regionNote = z.object({
  own: z.object({ locale: z.string(), timezoneId: z.string() }).partial(),
  replaced: z.array(z.enum(['locale', 'timezoneId'])),
});

interface Start<T> {
  /** The options of this session that the phone will keep after it. */
  replaces: (keyof Region)[];
  /** Asks the phone, in a session that sets none. */
  readOwn: () => Promise<Region>;
  /** Starts the session, with these in addition to its options. */
  start: (back: Region) => Promise<T>;
}

/**
 * A driver sets a locale and a time zone only as a session starts, and the phone keeps them. So its own are noted before
 * they are first replaced, and given to the next session that sets none.
 */
export async function keepingRegion<T>(loan: Loan, { replaces, readOwn, start }: Start<T>): Promise<T> {
  const note = loan.note('region', regionNote);
  const known = await note.read();
  if (!loan.isLeased || (!known && replaces.length === 0)) return start({});
  const own = known?.own ?? (await readOwn());
  const owed = (known?.replaced ?? []).filter((name) => !replaces.includes(name));
  await note.write({ own, replaced: [...owed, ...replaces] });
  const back = Object.fromEntries(owed.map((name) => [name, own[name]]));
  const started = await start(back).catch(async (error: unknown) => {
    // What the driver will not set again must not keep every later session from starting.
    if (replaces.length === 0 && /locale|time ?zone/i.test(messageOf(error))) await note.discard();
    throw error;
  });
  await (replaces.length > 0 ? note.write({ own, replaced: replaces }) : note.discard());
  return started;
}
