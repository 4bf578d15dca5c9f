const MOST_WORDS = 4;

/** A var's name for what a field with this label takes: "First name" gives `firstName`. */
export function nameAfter(label: string): string {
  const words = (label.toLowerCase().match(/\p{L}+/gu) ?? ['secret']).slice(0, MOST_WORDS);
  return words.map((word, at) => (at === 0 ? word : word.replace(/^./u, (first) => first.toUpperCase()))).join('');
}

/** The name, or the first of `name2`, `name3` and so on that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? name : `${name}${number}`;
    if (!isTaken(candidate)) return candidate;
  }
}
