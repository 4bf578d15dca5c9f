import { NoOptionError } from '../../core/errors.js';
import { normalize, quote } from '../../core/text.js';
import type { Touchable } from '../device.js';
import { gestures } from '../native/gestures.js';
import type { NativePhone } from '../native/phone.js';
import { numberIn, sameControl } from '../native/slider.js';

const MOST_ROUNDS = 100;
/** How many rows a wheel is turned before it is read again. */
const LONGEST_RUN = 20;
const MOST_LISTED = 12;

/** A NumberPicker moves by one row for a tap above or below its middle, and tells only the row that it shows. */
export async function turnWheel(
  { remote, reader }: Pick<NativePhone, 'remote' | 'reader'>,
  wheel: Touchable,
  option: string,
) {
  const { x, y, width, height } = wheel.bounds;
  const turn = async (rows: number) => {
    const point = { x: x + width / 2, y: y + height * (rows > 0 ? 5 / 6 : 1 / 6) };
    for (let tap = 0; tap < Math.abs(rows); tap++) await remote.touch(gestures.tap(point));
    return sameControl(await reader.settle(), wheel, 'picker').value ?? '';
  };
  let shown = wheel.value ?? '';
  const seen = new Set([shown]);
  const tried = new Set<string>();
  let way = 1;
  let rows = Math.sign(gapTo(option, shown) ?? 1) || 1;
  for (let round = 0; !matches(shown, option); round++) {
    const move = `${rows} from ${shown}`;
    if (tried.has(move) || round === MOST_ROUNDS) throw noSuchOption(option, [...seen]);
    tried.add(move);
    const before = shown;
    seen.add((shown = await turn(rows)));
    if (shown === before) way = -Math.sign(rows);
    rows = rowsTo(option, shown, (gapTo(shown, before) ?? 0) / rows) ?? way;
  }
}

/** Where the rows are numbers that go up or down by `step`. */
function rowsTo(option: string, shown: string, step: number): number | undefined {
  const rows = Math.round((gapTo(option, shown) ?? 0) / step);
  // A step that is no whole number shows that the wheel met its end, or came round.
  if (!Number.isInteger(step) || !Number.isFinite(rows) || rows === 0) return undefined;
  return Math.max(-LONGEST_RUN, Math.min(rows, LONGEST_RUN));
}

function gapTo(to: string, from: string): number | undefined {
  const [end, start] = [numberIn(to), numberIn(from)];
  return end === undefined || start === undefined ? undefined : end - start;
}

function matches(shown: string, option: string): boolean {
  const plain = (text: string) =>
    normalize(text)
      .trim()
      .toLowerCase()
      .replace(/^0+(?=\d)/, '');
  return plain(shown) === plain(option);
}

function noSuchOption(option: string, seen: string[]): NoOptionError {
  const listed = seen.slice(0, MOST_LISTED).map(quote).join(', ') + (seen.length > MOST_LISTED ? ' and more' : '');
  return new NoOptionError(`Cannot choose ${quote(option)}: the wheel showed ${listed}.`);
}
