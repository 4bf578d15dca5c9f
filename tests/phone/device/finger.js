// One finger on the glass. A stroke is the samples { x, y, at } from down to up, in points and ms.
import { setTimeout as sleep } from 'node:timers/promises';
import { contains } from './geometry.js';

/** How far a finger moves before it is dragging. Content does not follow it over this stretch. */
const SLOP = { android: 8, ios: 10 };
const LONG_PRESS = 400;
/** A release's speed is measured over its last ms. */
const HORIZON = 100;
/** Points per ms, below which a release is no fling. */
const LEAST_FLING = { android: 0.05, ios: 0.25 };
/** How far content glides after a release at this speed: Android's spline, and UIScrollView's decay of 0.998 a ms. */
const GLIDE = { android: (speed) => 194 * speed ** 1.74, ios: (speed) => 499 * speed };
const EDGE = 20;
const DRAG_STEPS = 6;

export function tap(phone, point, hold = 0) {
  return touch(phone, [
    { ...point, at: 0 },
    { ...point, at: hold },
  ]);
}

/** @param rest How long the finger stays at the end. */
export function swipe(phone, [from, to], { duration, rest = 0 }) {
  return touch(phone, [
    { ...from, at: 0 },
    { ...to, at: duration },
    { ...to, at: duration + rest },
  ]);
}

/** @returns For a stroke that scrolled: { hasMoved, hasMore }. */
export async function touch(phone, stroke) {
  const scene = await phone.glance();
  const [start] = stroke;
  const isTap = stroke.every(({ x, y }) => Math.hypot(x - start.x, y - start.y) <= SLOP[phone.platform]);
  const surface = surfaceAt(scene, start);
  if (surface) return isTap ? tapSurface(phone, surface, start) : undefined;
  if (!isTap && isBackSwipe(phone, scene, stroke)) return scene.app.call('swipeBack');
  if (!contains(scene.frame.app, start)) return undefined;

  const inPage = stroke.map(({ x, y, at }) => ({ x: x - scene.frame.app.x, y: y - scene.frame.app.y, at }));
  const scrolled = isTap ? undefined : await scroll(phone, inPage);
  // The app may crash under the finger.
  if (!scrolled) await replay(scene.app, inPage, isTap).catch((error) => scene.app.isRunning && Promise.reject(error));
  await phone.glance();
  return scrolled;
}

function surfaceAt({ statusBar, navigationBar, keyboard, prompt, launcher }, point) {
  const bar = [statusBar, navigationBar, keyboard].find((surface) => surface && contains(surface.rect, point));
  return bar ?? prompt ?? launcher;
}

async function tapSurface(phone, surface, point) {
  if (surface.kind === 'keyboard') phone.keyboard.taps++;
  if (surface.kind === 'share' && !contains(surface.rect, point)) surface.close();
  await surface.buttons.find(({ rect }) => contains(rect, point))?.press();
}

function isBackSwipe({ platform }, { frame: { screen }, isMirrored }, stroke) {
  const [from, to] = [stroke[0], stroke.at(-1)].map(({ x }) => (isMirrored ? screen.width - x : x));
  return platform === 'ios' && from < EDGE && to > screen.width / 2;
}

function scroll({ front, platform }, stroke) {
  const [from, to] = [stroke[0], stroke.at(-1)];
  const axis = Math.abs(to.x - from.x) > Math.abs(to.y - from.y) ? 'x' : 'y';
  const travel = from[axis] - to[axis];
  const span = Math.min(HORIZON, to.at - from.at) || 1;
  const velocity = (positionAt(stroke, to.at - span)[axis] - to[axis]) / span;
  const speed = Math.min(8, Math.abs(velocity));
  const fling = speed < LEAST_FLING[platform] ? 0 : Math.sign(velocity) * GLIDE[platform](speed);
  return front.call('drag', { from, axis, distance: travel - Math.sign(travel) * SLOP[platform], fling });
}

function positionAt(stroke, at) {
  const index = stroke.findIndex((sample) => sample.at >= at);
  const [before, after] = [stroke[index - 1], stroke[index]];
  return before ? between(before, after, (at - before.at) / (after.at - before.at)) : after;
}

function between(from, to, share) {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Sends the stroke to the page as touches. Only a hold takes its real time. */
async function replay(app, stroke, isTap) {
  const send = (type, ...points) =>
    app.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(({ x, y }) => ({ x, y })) });
  await send('touchStart', stroke[0]);
  for (const [index, to] of stroke.slice(1).entries()) {
    const from = stroke[index];
    const isStill = isTap || (from.x === to.x && from.y === to.y);
    if (!isStill)
      for (let step = 1; step <= DRAG_STEPS; step++) await send('touchMove', between(from, to, step / DRAG_STEPS));
    else if (!isTap || to.at - from.at >= LONG_PRESS) await sleep(to.at - from.at);
  }
  await send('touchEnd');
  if (isTap && stroke.at(-1).at - stroke[0].at < LONG_PRESS) await app.call('idle', { of: 'tap', timeout: LONG_PRESS });
}
