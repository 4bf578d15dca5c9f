// Small page sources, written as the drivers write them. A box is [x, y, width, height].
import { describeScreen } from '../../src/screen/describe.js';
import { parseSource } from '../../src/screen/native/index.js';
import { buildScreen } from '../../src/screen/screen.js';

type Attributes = Record<string, string | number | boolean | undefined>;

const escape = (value) => String(value).replace(/[&<"\n]/g, (character) => `&#${character.charCodeAt(0)};`);

function tag(name, attributes, children) {
  const written = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : ` ${key}="${escape(value)}"`,
  );
  return children.length
    ? `<${name}${written.join('')}>${children.join('\n')}</${name}>`
    : `<${name}${written.join('')} />`;
}

export function view(type, [x, y, width, height], { id, desc, ...rest }: Attributes = {}, ...children) {
  const name = `android.widget.${type}`;
  const own = {
    'resource-id': id && `com.shop:id/${id}`,
    'content-desc': desc,
    bounds: `[${x},${y}][${x + width},${y + height}]`,
  };
  return tag(
    name,
    { package: 'com.shop', class: name, text: '', checked: false, enabled: true, displayed: true, ...own, ...rest },
    children,
  );
}

export const label = (text, box, rest = {}) => view('TextView', box, { text, ...rest });
export const button = (text, box, rest = {}) => view('Button', box, { text, clickable: true, ...rest });
/** The topmost first. */
export const windows = (...all) => tag('hierarchy', { width: 1000, height: 2000 }, all);
export const activity = (...children) => view('FrameLayout', [0, 0, 1000, 2000], { id: 'content' }, ...children);
export const android = (...children) => windows(activity(...children));

export function element(type, [x, y, width, height], rest: Attributes = {}, ...children) {
  const name = `XCUIElementType${type}`;
  return tag(
    name,
    { type: name, name: rest.label, enabled: true, visible: true, x, y, width, height, ...rest },
    children,
  );
}

export const PHONE = [0, 0, 400, 800];
export const words = (text, box, rest = {}) => element('StaticText', box, { label: text, value: text, ...rest });
export const iosWindow = (...children) => element('Window', PHONE, {}, ...children);
export const iosApp = (...all) =>
  tag('AppiumAUT', {}, [element('Application', PHONE, { bundleId: 'com.shop' }, ...all)]);
export const ios = (...children) => iosApp(iosWindow(...children));

export const screenOf = (xml) => buildScreen(parseSource(xml));
export const named = (xml, name) => screenOf(xml).elements.find((each) => each.name === name)!;
export const scrollOf = (xml) => screenOf(xml).elements.find(({ role }) => role === 'area')?.scroll;

/** The description's lines, without their refs. */
export function told(xml) {
  return describeScreen(screenOf(xml))
    .split('\n')
    .filter((line) => !line.startsWith('(the keyboard'))
    .map((line) => line.replace(/\d+ /, ''));
}
