// The page sources in the folder PAGE_SOURCES, against a plain reading that shares no code with the product's.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { describeScreen } from '../../src/screen/describe.js';
import { xmlIn } from '../../src/screen/native/saved.js';
import { isControl } from '../../src/screen/screen.js';
import { screenOf } from './native-sources.js';

const FOLDER = process.env.PAGE_SOURCES ?? '';
const FILES = FOLDER
  ? readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.xml'))
  : [];
const IOS_CONTROL = /(Button|Link|Switch|Field|Cell)$/;

const sourceOf = (file) => xmlIn(readFileSync(path.join(FOLDER, file)));
const letters = (text = '') =>
  text.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(Number(code))).replace(/&\w+;|[^\p{L}\p{N}]/gu, '');
const holds = ({ x, y, width, height }, point) =>
  point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** The attributes of every tag that says it is visible and has its middle on the screen, but for the status bar's. */
function visibleIn(xml, size) {
  const app = xml.split('</hierarchy>')[0].replace(/<(XCUIElementTypeStatusBar)[^]*?<\/\1>/g, '');
  return [...app.matchAll(/<[\w.$]+((?:\s+[\w-]+="[^"]*")+)/g)]
    .map(([, written]) =>
      Object.fromEntries([...written.matchAll(/([\w-]+)="([^"]*)"/g)].map(([, key, value]) => [key, value])),
    )
    .map((tag) => {
      const [x, y, right, bottom] = tag.bounds?.match(/-?\d+/g)?.map(Number) ?? [
        +tag.x,
        +tag.y,
        +tag.x + +tag.width,
        +tag.y + +tag.height,
      ];
      return { ...tag, box: { x, y, width: right - x, height: bottom - y } };
    })
    .filter(({ box }) => box.width > 0 && box.height > 0 && holds({ x: 0, y: 0, ...size }, middle(box)))
    .filter((tag) => tag.visible !== 'false' && tag.displayed !== 'false' && tag.package !== 'com.android.systemui');
}

function drawnText(tag) {
  if (tag.type)
    return /StaticText|Button|Link/.test(tag.type) && tag.label !== 'chevron' ? (tag.label ?? tag.value) : '';
  return tag.password === 'true' || /WebView|Image$|\.Switch/.test(tag.class) ? '' : tag.text;
}

for (const file of FILES) {
  test(`every visible text and control of ${file} survives with its state`, () => {
    const xml = sourceOf(file);
    const { elements, size } = screenOf(xml);
    const tags = visibleIn(xml, size);
    const said = letters(elements.flatMap(({ name, value, hint }) => [name, value, hint]).join());
    const isLeaf = (tag) =>
      !tags.some(
        (other) =>
          other !== tag && drawnText(other) && holds(tag.box, middle(other.box)) && other.box.height < tag.box.height,
      );
    expect(tags.filter((tag) => !said.includes(letters(drawnText(tag))) && isLeaf(tag)).map(drawnText)).toEqual([]);

    const controls = elements.filter(isControl);
    const sameAs = ({ box }) => controls.filter(({ bounds }) => JSON.stringify(bounds) === JSON.stringify(box));
    for (const tag of tags) {
      const [kind, where] = [tag.type ?? tag.class, JSON.stringify(tag)];
      const isToggle = tag.checkable === 'true' || tag.type?.endsWith('Switch');
      if (isToggle)
        expect(
          sameAs(tag).map(({ checked }) => checked),
          where,
        ).toContain(tag.checked === 'true' || tag.value === '1');
      if (/EditText|Field$/.test(kind)) {
        const field = sameAs(tag).find(({ role }) => role === 'field')!;
        expect(!!field.secure, where).toBe(tag.password === 'true' || kind.includes('Secure'));
        expect(!!field.focused, where).toBe(tag.focused === 'true');
        if (field.secure) expect(field.value, where).toMatch(/^•*$/);
        if (tag.hint && tag.text === tag.hint) expect(field.value, where).toBe('');
      }
      if ((tag.clickable !== 'true' && !IOS_CONTROL.test(tag.type)) || tag.label === 'chevron' || /WebView/.test(kind))
        continue;
      // A wrapper that takes taps is stood for by a control in it.
      const standing = controls.filter(
        ({ bounds }) => holds(tag.box, middle(bounds)) || holds(bounds, middle(tag.box)),
      );
      expect(
        standing.map(({ disabled }) => !disabled),
        where,
      ).toContain(tag.enabled === 'true');
      if (tag.selected === 'true')
        expect(
          standing.some(({ selected }) => selected),
          where,
        ).toBe(true);
    }
    for (const { point, bounds } of elements)
      if (point) expect(holds(bounds, point) && holds({ x: 0, y: 0, ...size }, point)).toBe(true);
  });
}

test('the description of a real screen is at most a tenth of its source at the median', () => {
  test.skip(FILES.length === 0, 'Set PAGE_SOURCES to a folder of page sources from real apps.');
  const shares = FILES.map(sourceOf).map((xml) => describeScreen(screenOf(xml)).length / xml.length);
  expect(shares.sort((a, b) => a - b)[shares.length >> 1]).toBeLessThan(0.1);
});
