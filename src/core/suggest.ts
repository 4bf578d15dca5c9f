import { closest, distance } from 'fastest-levenshtein';

/** The known word that `word` is probably a slip for. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const lower = known.map((each) => each.toLowerCase());
  const best = lower.length ? closest(word.toLowerCase(), lower) : undefined;
  if (best === undefined || distance(word.toLowerCase(), best) > (best.length > 4 ? 2 : 1)) return undefined;
  return known[lower.indexOf(best)];
}

/** Two letters that changed places are two edits, which is too far for a short word. */
function isSwapOf(word: string, meant: string): boolean {
  const lettersOf = (text: string) => Array.from(text).sort().join('');
  return lettersOf(word) === lettersOf(meant) && distance(word, meant) === 2;
}

/** A sentence to add to an error, with its leading space, or nothing. */
export function didYouMean(word: string, known: readonly string[]): string {
  const meant = nearest(word, known) ?? known.find((each) => isSwapOf(word, each));
  return meant === undefined ? '' : ` Did you mean "${meant}"?`;
}
