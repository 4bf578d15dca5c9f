// The commands that both drivers answer alike, by Appium's names for them. Each takes the session first.
import { tap } from '../device/finger.js';
import { centreOf } from '../device/geometry.js';
import { oneOf, refusal } from '../refusal.js';
import { performActions } from './actions.js';

export const NO_ALERT = 'An attempt was made to operate on a modal dialog when one was not open';

export function first([element]) {
  if (element) return element;
  throw refusal('NoSuchElementError', 'An element could not be located on the page using the given search parameters.');
}

async function attribute(session, name, id) {
  const { attributes } = await session.node(id);
  oneOf(Object.keys(attributes), name, 'attribute');
  return attributes[name] === undefined ? null : String(attributes[name]);
}

export function tapNode(session, node) {
  return session.gesture(() => tap(session.phone, centreOf(node.rect)));
}

export const SHARED_COMMANDS = {
  performActions,
  releaseActions: () => {},
  getSettings: (session) => session.settings,
  updateSettings: (session, changes) => session.updateSettings(changes),
  getOrientation: ({ phone }) => phone.orientation,
  setOrientation: ({ phone }, to) => phone.prefer({}, oneOf(['PORTRAIT', 'LANDSCAPE'], to, 'orientation')),
  getCurrentContext: () => 'NATIVE_APP',
  getContexts: () => ['NATIVE_APP'],
  getLogTypes: (session) => session.logTypes,
  getLog: (session, type) => session.drainLog(oneOf(session.logTypes, type, 'log type')),

  findElements: (session, strategy, selector) => session.find(strategy, selector),
  findElement: async (session, strategy, selector) => first(await session.find(strategy, selector)),
  findElementsFromElement: (session, ...query) => session.find(...query),
  findElementFromElement: async (session, ...query) => first(await session.find(...query)),
  getAttribute: attribute,
  getElementRect: async (session, id) => session.fromPoints((await session.node(id)).rect),
  elementEnabled: async (session, id) => (await attribute(session, 'enabled', id)) === 'true',
  click: async (session, id) => tapNode(session, await session.node(id)),
};

/** `mobile:` methods, which take the session and their named parameters. */
export const SHARED_METHODS = {
  isKeyboardShown: async ({ phone }) => !!(await phone.glance()).keyboard,
  isLocked: ({ phone }) => phone.isLocked,
  pushFile: ({ phone }, { remotePath, payload }) => void phone.files.set(remotePath, payload),
  deleteFile({ phone }, { remotePath }) {
    if (phone.platform === 'android') return phone.files.delete(remotePath);
    // What went to Photos has no path.
    if (!remotePath.startsWith('@') || !phone.files.delete(remotePath))
      throw refusal('InvalidArgumentError', `The remote path at '${remotePath}' does not exist`);
  },
  pullFile({ phone }, { remotePath }) {
    if (!phone.files.has(remotePath)) throw new Error(`The remote file at '${remotePath}' does not exist`);
    return phone.files.get(remotePath);
  },
  setClipboard: ({ phone }, { content }) => void (phone.clipboard = Buffer.from(content, 'base64').toString()),
  getClipboard: ({ phone }) => Buffer.from(phone.clipboard).toString('base64'),
};

export const DIRECTIONS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/** The line through the middle of an area along which a finger covers this share of it. Negative goes against. */
export function lineAcross(area, direction, share) {
  const [dx, dy] = DIRECTIONS[oneOf(Object.keys(DIRECTIONS), direction?.toLowerCase(), 'direction')];
  const { x, y } = centreOf(area);
  const half = { x: (dx * share * (area.width - 2)) / 2, y: (dy * share * (area.height - 2)) / 2 };
  return [
    { x: x - half.x, y: y - half.y },
    { x: x + half.x, y: y + half.y },
  ];
}
