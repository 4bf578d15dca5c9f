// What is in the composer. It outlives a change of chat or phone, and is stored nowhere.
import { placeholdersIn } from '../../../core/placeholders.js';
import type { Effort } from '../../../core/settings.js';
import type { TaskBody } from '../data/api.js';
import { Cell } from '../data/cell.js';
import { encode } from './files.js';

export interface Value {
  text: string;
  isSecret: boolean;
}

export interface Draft {
  text: string;
  effort?: Effort | undefined;
  files: File[];
  values: ReadonlyMap<string, Value>;
  phones: string[];
}

const SOUNDS_SECRET = /pass|pwd|secret|token|key|otp|cvc|cvv|^pin|pin$/i;

export const BLANK = { text: '', files: [], values: new Map(), phones: [] } satisfies Draft;

export const draft = new Cell<Draft>(BLANK);

/** The text that was last sent. */
export const sent = new Cell('');

export function edit(change: Partial<Draft>): void {
  draft.set({ ...draft.value, ...change });
}

/** One for each `{{name}}` in the text. */
export function valuesOf({ text, values }: Draft): [name: string, value: Value][] {
  return placeholdersIn(text).map((name) => [
    name,
    values.get(name) ?? { text: '', isSecret: SOUNDS_SECRET.test(name) },
  ]);
}

/** A blank value is left to the project's vars and the chat's memory. */
export async function bodyOf(written: Draft, phone: string): Promise<TaskBody> {
  const given = (isSecret: boolean) =>
    Object.fromEntries(
      valuesOf(written)
        .filter(([, value]) => value.text && value.isSecret === isSecret)
        .map(([name, value]) => [name, value.text]),
    );
  const phones = written.phones.filter((name) => name !== phone);
  return {
    goal: written.text.trim(),
    effort: written.effort,
    vars: given(false),
    secrets: given(true),
    files: await Promise.all(written.files.map(encode)),
    ...(phones.length > 0 && { phones }),
  };
}
