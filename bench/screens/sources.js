// Sources of a given size, with every attribute that a current driver writes.

/** @typedef {{ type: string, box: number[], text?: string, taps?: boolean, scrolls?: boolean, children?: Node[] }} Node */

const ANDROID = {
  page: 'FrameLayout',
  list: 'RecyclerView',
  cell: 'LinearLayout',
  box: 'ViewGroup',
  text: 'TextView',
  button: 'Button',
};
const IOS = { page: 'Application', list: 'Table', cell: 'Cell', box: 'Other', text: 'StaticText', button: 'Button' };
const OFF =
  'checkable checked long-clickable password selected focused screen-reader-focusable showing-hint text-entry-key dismissable a11y-focused heading context-clickable content-invalid'
    .split(' ')
    .map((flag) => `${flag}="false"`)
    .join(' ');

/** @type {(node: Node, index: number) => string} */
function android(
  { type, box: [x = 0, y = 0, width = 0, height = 0], text = '', taps = false, scrolls = false, children = [] },
  index,
) {
  const name = `android.widget.${Reflect.get(ANDROID, type)}`;
  return `<${name} index="${index}" package="com.example.shop" class="${name}" text="${text}" resource-id="com.example.shop:id/${type}" clickable="${taps}" enabled="true" focusable="${taps}" scrollable="${scrolls}" bounds="[${x},${y}][${x + width},${y + height}]" displayed="true" a11y-important="true" drawing-order="${index + 1}" live-region="0" ${OFF}>\n${children.map(android).join('')}</${name}>\n`;
}

/** @type {(node: Node, index: number) => string} */
function ios({ type, box: [x, y, width, height], text, children = [] }, index) {
  const name = `XCUIElementType${Reflect.get(IOS, type)}`;
  const words = text ? `value="${text}" name="${text}" label="${text}" ` : '';
  return `<${name} type="${name}" ${words}enabled="true" visible="true" accessible="${Boolean(text)}" x="${x}" y="${y}" width="${width}" height="${height}" index="${index}" traits="">\n${children.map(ios).join('')}</${name}>\n`;
}

export const WRITERS = {
  /** @param {Node} page */
  android: (page) => `<hierarchy rotation="0">${android(page, 0)}</hierarchy>`,
  /** @param {Node} page */
  ios: (page) => `<AppiumAUT>${ios(page, 0)}</AppiumAUT>`,
};

/**
 * Five nodes: a tappable card with a name, a price and a button.
 * @type {(at: number, x: number, y: number) => Node}
 */
function card(at, x, y) {
  const texts = [
    { type: 'text', box: [x, y, 200, 30], text: `Mug &amp; saucer ${at}` },
    { type: 'text', box: [x, y + 30, 200, 30], text: `$${at}.00` },
  ];
  const children = [
    { type: 'box', box: [x, y, 200, 60], children: texts },
    { type: 'button', box: [x + 300, y, 90, 60], text: 'Delete', taps: true },
  ];
  return { type: 'cell', box: [x, y, 390, 60], taps: true, children };
}

/** @type {(holder: string, cards: number, columns: number, height: number) => Node} */
function page(holder, cards, columns, height) {
  const box = [0, 0, 390 * columns, height];
  const children = Array.from({ length: cards }, (_, at) =>
    card(at, (at % columns) * 390, Math.floor(at / columns) * 60),
  );
  return { type: 'page', box, children: [{ type: holder, box, scrolls: holder === 'list', children }] };
}

/** @type {Record<string, (nodes: number) => Node>} */
export const SHAPES = {
  'a long list, 14 rows in view': (nodes) => page('list', nodes / 5, 1, 844),
  'a list, all in view': (nodes) => page('list', nodes / 5, 1, (nodes / 5) * 60),
  'a grid of plain views, all in view': (nodes) => page('box', nodes / 5, 20, (nodes / 100) * 60),
};
