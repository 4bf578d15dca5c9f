import { flatten, type ScreenNode, type ScreenSource } from '../../screen/screen.js';
import type { Motion } from '../finger.js';
import { gestures } from '../native/gestures.js';

/** A navigation bar ends above this, also in a sheet. */
const BAR_BOTTOM = 140;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;

/** A tap on the back button, or else a swipe in from the edge at which a line of text starts. */
export function wayBack({ nodes, size }: ScreenSource): Motion[] {
  const all = flatten(nodes);
  const button = all.find(isBackButton)?.point;
  if (button) return gestures.tap(button);
  const at = (x: number) => ({ x: isMirrored(all) ? size.width - x : x, y: size.height / 2 });
  return gestures.swipe(at(1), at(size.width * 0.8));
}

function isBackButton(node: ScreenNode): boolean {
  if (node.role !== 'button' || !node.point || node.disabled) return false;
  return node.id === 'BackButton' || (/^(go )?back$/i.test(node.name) && isInBar(node));
}

function isInBar({ bounds }: ScreenNode): boolean {
  return bounds.y + bounds.height / 2 < BAR_BOTTOM;
}

/**
 * From the wrong edge, the swipe is the one that deletes a row. The bar's buttons are in the app's own language, where
 * its content may be in any.
 */
function isMirrored(nodes: ScreenNode[]): boolean {
  const worded = nodes.filter(({ name }) => /\p{L}/u.test(name));
  const buttons = worded.filter((node) => node.role === 'button' && isInBar(node));
  const asked = buttons.length ? buttons : worded;
  return asked.filter(({ name }) => RIGHT_TO_LEFT.test(name)).length > asked.length / 2;
}
