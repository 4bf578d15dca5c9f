// Builds small screens by hand. Leaves are stacked from the top, 40 apart, unless they are given bounds.
import { buildScreen } from '../../src/screen/screen.js';

const leaf =
  (role) =>
  (name, more = {}) => ({ role, name, ...more });
const holder =
  (role) =>
  (...children) => ({ role, name: '', children });

export const text = leaf('text');
export const heading = leaf('heading');
export const button = leaf('button');
export const link = leaf('link');
export const tab = leaf('tab');
export const field = leaf('field');
export const toggle = leaf('switch');
export const toast = leaf('toast');
export const alert = leaf('alert');
export const list = holder('list');
export const row = holder('row');
export const group = holder('group');
export const dialog = (name, ...children) => ({ role: 'dialog', name, children });

export function screenOf(...nodes) {
  let y = 0;
  const place = (node) => {
    const top = y;
    if (node.name || !node.children?.length) y += 40;
    const children = node.children?.map(place);
    const bounds = node.bounds ?? { x: 0, y: top, width: 390, height: y - top };
    return { point: { x: bounds.x + 10, y: bounds.y + 10 }, ...node, bounds, children };
  };
  return buildScreen({ size: { width: 390, height: 844 }, nodes: nodes.map(place) });
}

/** The nth element with this name. */
export const named = (screen, name, nth = 0) => screen.elements.filter((element) => element.name === name)[nth];

export const wording = (sentence, vars = {}) => ({ sentence, vars });
