/** Text as a person would compare it: without invisible marks, odd spaces or look-alike hyphens and quotes. */
export function normalize(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ufffc]/g, '')
    .replace(/[\u2010\u2011]/g, '-')
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, ' ');
}

/** In lower case, with `darkMode` and `dark_mode` taken apart. */
export function wordsOf(text: string): string[] {
  const spaced = normalize(text).replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return spaced.toLowerCase().match(/[\p{L}\p{M}]+|\p{Nd}+/gu) ?? [];
}

export function hasLetter(text: string): boolean {
  return /\p{L}/u.test(text);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, String.raw`\$&`);
}

export function quote(text: string): string {
  return JSON.stringify(text);
}

export function shorten(text: string, length: number): string {
  const characters = Array.from(text);
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : text;
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en-US')} ${noun}${amount === 1 ? '' : 's'}`;
}

export function seconds(milliseconds: number): string {
  return `${Number((milliseconds / 1000).toFixed(3))} s`;
}

export function dollars(amount: number): string {
  return `$${amount.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: amount < 0.0001 ? 6 : 4 })}`;
}

/** Without the control characters by which text from an app or a model could steer a terminal, or spoil XML. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]|[\ufffe\uffff]/gu, ' ');
}

/** Unicode keeps each script's digits in runs of ten that start with zero. */
export function asciiDigits(text: string): string {
  return text.replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    const code = digit.codePointAt(0) ?? 0;
    let zero = code;
    while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
    return String((code - zero) % 10);
  });
}

/** Double quotes mean the same to every shell, as long as nothing in them expands. */
export function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_./:=-]+$/u.test(text)) return text;
  return /["$`\\!%]/.test(text) ? `'${text.replaceAll("'", String.raw`'\''`)}'` : `"${text}"`;
}

export function isHttpUrl(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}
