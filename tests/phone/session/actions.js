// W3C actions, for one finger.
import { touch } from '../device/finger.js';
import { contains } from '../device/geometry.js';
import { notSimulated, oneOf, refusal } from '../refusal.js';

const PARAMETERS = {
  // WebdriverIO sends a button with every move.
  pointerMove: ['x', 'y', 'duration', 'origin', 'button'],
  pointerDown: ['button'],
  pointerUp: ['button'],
  pause: ['duration'],
};

export async function performActions(session, sources) {
  const [source] = sources;
  if (sources.length !== 1 || source.type !== 'pointer') throw notSimulated('actions other than those of one finger');
  oneOf(['touch'], source.parameters?.pointerType, 'pointer type');
  if (!source.id) throw refusal('InvalidArgumentError', 'Each action must have an id');
  for (const stroke of strokesOf(source.actions, session)) await session.gesture(() => touch(session.phone, stroke));
}

function strokesOf(actions, session) {
  const strokes = [];
  let [position, stroke, at] = [undefined, undefined, 0];
  for (const action of actions) {
    check(action);
    if (action.type === 'pointerMove') position = destination(action, session);
    if (!position && action.type !== 'pause')
      throw refusal('InvalidArgumentError', `'${action.type}' must be preceded by a pointerMove with coordinates`);
    at += action.duration ?? 0;
    if (action.type === 'pointerDown') stroke = [];
    stroke?.push({ ...position, at });
    if (action.type !== 'pointerUp' || !stroke) continue;
    strokes.push(stroke);
    stroke = undefined;
  }
  if (stroke) throw notSimulated('a finger that stays down between two calls');
  return strokes;
}

function check({ type, ...parameters }) {
  oneOf(Object.keys(PARAMETERS), type, 'action');
  for (const name of Object.keys(parameters)) oneOf(PARAMETERS[type], name, `parameter of ${type}`);
}

function destination({ x, y, origin = 'viewport' }, session) {
  if (origin !== 'viewport') throw notSimulated('a move whose origin is not the viewport');
  const point = session.toPoints({ x, y });
  if (contains(session.phone.frame.screen, point)) return point;
  throw refusal('MoveTargetOutOfBoundsError', `The point (${x}, ${y}) is not on the screen`);
}
