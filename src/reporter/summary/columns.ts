import stringWidth from 'string-width';

const GRAPHEMES = new Intl.Segmenter();

function take(graphemes: string[], width: number): string[] {
  let used = 0;
  const over = graphemes.findIndex((grapheme) => (used += stringWidth(grapheme)) > width);
  return over < 0 ? graphemes : graphemes.slice(0, over);
}

/** Shortens to a number of columns, in the middle, since titles that start alike differ at their ends. */
export function fit(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  const graphemes = Array.from(GRAPHEMES.segment(text), ({ segment }) => segment);
  const head = take(graphemes, Math.ceil((width - 1) / 2)).join('');
  const tail = take(graphemes.reverse(), width - 1 - stringWidth(head));
  return `${head}…${tail.reverse().join('')}`;
}

export function padded(text: string, width: number, side: 'left' | 'right'): string {
  const padding = ' '.repeat(Math.max(0, width - stringWidth(text)));
  return side === 'left' ? text + padding : padding + text;
}
