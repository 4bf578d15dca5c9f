import { LimitError } from '../core/errors.js';
import { count } from '../core/text.js';
import type { ScreenNode, ScreenSource } from './screen.js';

/** For what is in view. A crowded screen has a few hundred elements, and a licence some 50,000 characters. */
const MOST = { elements: 5000, text: 200_000, allText: 1_000_000 };

function refusal(what: string, limit: number): LimitError {
  return new LimitError(
    `The screen has ${what}, and the limit is ${limit.toLocaleString('en-US')}.\n` +
      'Have the app show less at once in tests, or use device.driver on this screen.',
  );
}

/** Refuses a screen that is too large to be compared, masked or shown to a model. It quotes nothing of it. */
export function expectSaneSize({ nodes }: ScreenSource): void {
  const size = { elements: 0, text: 0, allText: 0 };
  const measure = ({ name, value, hint, id, options = [], children }: ScreenNode) => {
    size.elements++;
    for (const { length } of [name, value ?? '', hint ?? '', id ?? '', ...options]) {
      size.text = Math.max(size.text, length);
      size.allText += length;
    }
    children?.forEach(measure);
  };
  nodes.forEach(measure);
  if (size.elements > MOST.elements) throw refusal(`${count(size.elements, 'element')} in view`, MOST.elements);
  if (size.text > MOST.text) throw refusal(`a text of ${count(size.text, 'character')}`, MOST.text);
  if (size.allText > MOST.allText) throw refusal(`${count(size.allText, 'character')} of text`, MOST.allText);
}
