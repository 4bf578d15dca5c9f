import type { Device, Touchable } from '../../dist/bridge/device.js';
import { buildScreen, type ScreenNode } from '../../dist/screen/screen.js';

export const PATIENCE = 10_000;

export const IONIC = `<link rel="stylesheet" href="/ionic/css/ionic.bundle.css">
  <script type="module" src="/ionic/dist/ionic/ionic.esm.js"></script>`;

/** The screen as one indented line a node, without the geometry, which depends on fonts. */
export async function outline(device: Device): Promise<string[]> {
  return (await device.look(PATIENCE)).nodes.flatMap(linesOf);
}

function linesOf({ role, name, point, scroll, children = [], ...state }: ScreenNode): string[] {
  const facts = Object.entries({ ...state, ...(scroll && { more: scroll.more }) })
    .filter(([key]) => key !== 'bounds')
    .map(([key, value]) => `${key}=${JSON.stringify(value, value.min === undefined ? null : ['min', 'max'])}`)
    .toSorted();
  const line = [role, name && `"${name}"`, ...facts, !point && '(no point)'].filter(Boolean).join(' ');
  return [line, ...children.flatMap(linesOf).map((child) => `  ${child}`)];
}

/** The first node with this name or role that a finger can reach. */
export async function find(device: Device, wanted: string): Promise<Touchable> {
  const { elements } = buildScreen(await device.look(PATIENCE));
  const node = elements.find(({ name, role, point }) => point && (name === wanted || role === wanted));
  if (!node?.point) throw new Error(`Nothing on the screen is "${wanted}"`);
  return { ...node, point: node.point };
}

export async function tap(device: Device, wanted: string): Promise<void> {
  await device.tap((await find(device, wanted)).point);
}
