import { closest, distance } from 'fastest-levenshtein';

/** The known word that `word` is probably a slip for. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const lower = known.map((each) => each.toLowerCase());
  const best = lower.length ? closest(word.toLowerCase(), lower) : undefined;
  if (best === undefined || distance(word.toLowerCase(), best) > (best.length > 4 ? 2 : 1)) return undefined;
  return known[lower.indexOf(best)];
}

/** A sentence to add to an error, with its leading space, or nothing. */
export function didYouMean(word: string, known: readonly string[]): string {
  const meant = nearest(word, known);
  return meant === undefined ? '' : ` Did you mean "${meant}"?`;
}
