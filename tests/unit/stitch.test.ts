import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { shiftBetween, stitch } from '../../src/screen/stitch.js';

const HEIGHT = 600;

/** What an area shows of its rows at one scroll position. */
function lookAt(rows, offset) {
  let y = -offset;
  const all = rows.map(({ name, height }) => {
    const bounds = { x: 0, y, width: 390, height };
    y += height;
    return { role: 'row', name: '', bounds, children: [{ role: 'text', name, bounds: { ...bounds, width: 100 } }] };
  });
  const children = all.filter(({ bounds }) => bounds.y < HEIGHT && bounds.y + bounds.height > 0);
  return { role: 'area', name: '', bounds: { x: 0, y: 0, width: 390, height: HEIGHT }, scroll: { more: [] }, children };
}

function read(rows, offsets, expectedOf) {
  let page = lookAt(rows, offsets[0]);
  for (const [at, offset] of offsets.slice(1).entries()) {
    const [was, now] = [lookAt(rows, offsets[at]), lookAt(rows, offset)];
    page = stitch(page, { was, now }, shiftBetween(was, now, { x: 0, y: expectedOf(offsets[at] - offset) }));
  }
  return page.children.map(({ children: [{ name }] }) => name);
}

function stops(rows, stride) {
  const end = Math.max(0, rows.reduce((sum, { height }) => sum + height, 0) - HEIGHT);
  return [...Array.from({ length: Math.ceil(end / stride) }, (_, at) => at * stride), end];
}

const rowsOf = (name) =>
  fc.array(fc.record({ name, height: fc.constantFrom(44, 56, 120) }), { minLength: 1, maxLength: 60, size: 'max' });
const stride = fc.integer({ min: 150, max: 400 });

test('rows that read alike are neither lost nor doubled', () => {
  fc.assert(
    fc.property(rowsOf(fc.constantFrom('Coffee', 'Coffee', 'Tea')), stride, (rows, step) => {
      expect(read(rows, stops(rows, step), (moved) => moved)).toEqual(rows.map(({ name }) => name));
    }),
    { seed: 7, numRuns: 150 },
  );
});

test('a list is read whole when the device cannot say how far it moved', () => {
  fc.assert(
    fc.property(rowsOf(fc.constant('')), stride, (blank, step) => {
      const rows = blank.map((row, at) => ({ ...row, name: `Row ${at}` }));
      expect(read(rows, stops(rows, step), () => -396)).toEqual(rows.map(({ name }) => name));
    }),
    { seed: 7, numRuns: 150 },
  );
});

test('two looks that share nothing are not joined', () => {
  const rows = Array.from({ length: 50 }, (_, at) => ({ name: `Row ${at}`, height: 56 }));
  expect(shiftBetween(lookAt(rows, 0), lookAt(rows, 900), { x: 0, y: -396 })).toBeUndefined();
});
