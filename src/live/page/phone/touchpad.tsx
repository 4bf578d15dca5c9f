import { useEffect, useRef, useState } from 'preact/hooks';
import type { Gesture } from '../../../agent/companion/companion.js';
import type { Point, Size } from '../../../core/geometry.js';
import { MarksLayer } from '../../../player/page/view/marks.js';
import { useFocus } from '../focus.js';
import { ofKey, ofStroke, onScreen, swipe } from './gestures.js';

/** A wheel that has been still for this long has made one swipe. */
const WHEEL_REST_MS = 150;

interface TouchpadProps {
  size: Size;
  /** The id of the text that explains it. */
  help: string;
  send: (gesture: Gesture) => Promise<void>;
}

function pointOf({ clientX, clientY, currentTarget }: MouseEvent, size: Size): Point {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
  return onScreen({ x: ((clientX - left) / width) * size.width, y: ((clientY - top) / height) * size.height }, size);
}

function pathOf(gesture: Gesture): Point[] {
  if (gesture.do === 'swipe') return [gesture.from, gesture.to];
  return 'at' in gesture ? [gesture.at] : [];
}

function useWheel(size: Size, perform: (gesture: Gesture) => void) {
  const turn = useRef<{ by: Point; timer: ReturnType<typeof setTimeout> } | undefined>(undefined);
  useEffect(() => () => clearTimeout(turn.current?.timer), []);
  return (event: WheelEvent) => {
    event.preventDefault();
    const at = pointOf(event, size);
    const { x, y } = turn.current?.by ?? { x: 0, y: 0 };
    const by = { x: x - event.deltaX, y: y - event.deltaY };
    const end = () => {
      turn.current = undefined;
      if (by.x || by.y) perform(swipe(at, by, size));
    };
    clearTimeout(turn.current?.timer);
    turn.current = { by, timer: setTimeout(end, WHEEL_REST_MS) };
  };
}

/** Lies over the picture while a person has the phone. A gesture stays drawn until the phone has carried it out. */
export function Touchpad({ size, help, send }: TouchpadProps) {
  const [pointer, setPointer] = useState({ x: Math.round(size.width / 2), y: Math.round(size.height / 2) });
  const [path, setPath] = useState<Point[]>([]);
  const press = useRef<{ from: Point; at: number } | undefined>(undefined);

  const perform = (gesture: Gesture) => {
    const drawn = pathOf(gesture);
    setPath(drawn);
    void send(gesture).finally(() => setPath((shown) => (shown === drawn ? [] : shown)));
  };
  const strokeTo = (event: PointerEvent) =>
    press.current &&
    ofStroke({ from: press.current.from, to: pointOf(event, size), took: event.timeStamp - press.current.at }, size);

  const onPointerDown = (event: PointerEvent) => {
    if (event.button !== 0 || !event.isPrimary) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    press.current = { from: pointOf(event, size), at: event.timeStamp };
    setPointer(press.current.from);
    setPath([press.current.from]);
  };
  const onPointerMove = (event: PointerEvent) => {
    const gesture = strokeTo(event);
    if (gesture) setPath(pathOf(gesture));
  };
  const onPointerEnd = (event: PointerEvent) => {
    const gesture = strokeTo(event);
    press.current = undefined;
    if (gesture && event.type === 'pointerup') perform(gesture);
    else setPath([]);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const meant = event.altKey || event.ctrlKey || event.metaKey ? undefined : ofKey(event, pointer, size);
    if (!meant) return;
    event.preventDefault();
    if (!('do' in meant)) setPointer(meant);
    else if (!event.repeat) perform(meant);
  };

  return (
    <div
      ref={useFocus<HTMLDivElement>()}
      class="touchpad"
      role="application"
      aria-label="Touch screen"
      aria-describedby={help}
      tabIndex={0}
      {...{ onPointerDown, onPointerMove, onKeyDown }}
      onPointerUp={onPointerEnd}
      onPointerCancel={onPointerEnd}
      onWheel={useWheel(size, perform)}
    >
      <MarksLayer marks={{ boxes: [], path }} size={size} isEvidence={false} />
      <i
        class="pointer"
        style={{ left: `${(pointer.x / size.width) * 100}%`, top: `${(pointer.y / size.height) * 100}%` }}
      />
    </div>
  );
}
