import type { Point, Size } from '../../../core/geometry.js';
import type { Marks } from '../../../core/record.js';

function Arrow({ from, to }: { from: Point; to: Point }) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const shape = `M0 0H${length}m-16 -13l16 13l-16 13`;
  return (
    <g data-mark="swipe" transform={`translate(${from.x} ${from.y}) rotate(${turn})`}>
      <path class="halo" d={shape} />
      <path class="ink" d={shape} />
    </g>
  );
}

function Touch({ x, y }: Point) {
  return (
    <g data-mark="touch" transform={`translate(${x} ${y})`}>
      <circle class="ripple" r="24" />
      <circle class="finger" r="13" />
    </g>
  );
}

/** Lies over a picture, in the picture's own units. */
export function MarksLayer({ marks, size, isEvidence }: { marks: Marks; size: Size; isEvidence: boolean }) {
  const [from, to] = marks.path;
  return (
    <svg
      class={isEvidence ? 'marks evidence' : 'marks'}
      viewBox={`0 0 ${size.width} ${size.height}`}
      aria-hidden="true"
    >
      {marks.boxes.map((box) => (
        <g data-mark={isEvidence ? 'evidence' : 'target'}>
          <rect class="halo" rx="6" {...box} />
          <rect class="ink" rx="6" {...box} />
        </g>
      ))}
      {from && to && <Arrow from={from} to={to} />}
      {from && <Touch {...from} />}
    </svg>
  );
}
