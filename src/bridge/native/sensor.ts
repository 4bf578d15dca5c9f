import { flatten } from '../../screen/screen.js';
import type { NativeSource } from '../../screen/native/index.js';
import { noPrompt } from '../system/refusals.js';
import type { Reader } from './reader.js';

/** How long a prompt may take to answer. */
const PATIENCE = 3000;

/**
 * A driver takes a finger or a face whether or not anything asks for one, and prompts have no mark in common. So one
 * counts as taken when the screen answers. Each of `ways` is tried until it does.
 */
export async function present(reader: Reader, ways: (() => Promise<void>)[]): Promise<void> {
  for (const send of ways) {
    const before = wordsOf(await reader.settle());
    await send();
    reader.disturb();
    if (await reader.until((screen) => wordsOf(screen) !== before, PATIENCE)) return;
  }
  throw noPrompt();
}

function wordsOf({ app, nodes }: NativeSource): string {
  return JSON.stringify([app, flatten(nodes).map(({ name }) => name)]);
}
