import { SPEEDS } from '../controls.js';
import { clockTime } from '../format.js';
import type { Moment } from '../run/moments.js';
import { toneOf } from '../run/run.js';
import { IconButton } from './icon.js';
import type { Scene } from './scene.js';

/** The run on an axis of real time: a band for each goal, and a mark for each moment. */
function Timeline({ run, moment, controls }: Scene) {
  const share = (time: number) => `${(100 * time) / (run.elapsed || 1)}%`;
  const seek = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const time = ((event.clientX - left) / width) * run.elapsed;
    const distance = (each: Moment) => Math.max(each.time - time, time - each.time - (each.entry.duration ?? 0), 0);
    controls.show(run.moments.reduce((nearest, each) => (distance(each) <= distance(nearest) ? each : nearest)));
  };
  const stepByKey = (event: KeyboardEvent) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (by) controls.step(by);
  };
  return (
    <div
      class="timeline"
      role="slider"
      tabIndex={0}
      aria-label="Timeline"
      aria-valuemin={1}
      aria-valuemax={run.moments.length}
      aria-valuenow={controls.index + 1}
      aria-valuetext={moment.entry.title}
      onPointerDown={seek}
      onPointerMove={seek}
      onKeyDown={stepByKey}
    >
      {run.chapters.map(({ start, end }) => (
        <i class="band" style={{ left: share(start), width: share(end - start) }} />
      ))}
      {run.moments.map((each) => (
        <i
          class={`tick ${toneOf(run, each)}`}
          style={{ left: share(each.time), width: share(each.entry.duration ?? 0) }}
        />
      ))}
      <i class="playhead" style={{ left: share(moment.time) }} />
    </div>
  );
}

export function Transport(scene: Scene) {
  const { run, controls } = scene;
  const { isPlaying, index } = controls;
  return (
    <div class="transport">
      <IconButton name="previous" label="Previous step" onClick={() => controls.step(-1)} />
      <IconButton
        name={isPlaying ? 'pause' : 'play'}
        label={isPlaying ? 'Pause' : 'Play'}
        onClick={controls.togglePlay}
      />
      <IconButton name="next" label="Next step" onClick={() => controls.step(1)} />
      <span class="position">{`${index + 1} / ${run.moments.length}`}</span>
      <Timeline {...scene} />
      <span class="position clock">{`${clockTime(scene.moment.time)} / ${clockTime(run.elapsed)}`}</span>
      <div class="speeds" role="group" aria-label="Speed">
        {SPEEDS.map((speed) => (
          <button aria-pressed={speed === controls.speed} onClick={() => controls.change({ speed })}>
            {`${speed}×`}
          </button>
        ))}
      </div>
    </div>
  );
}
