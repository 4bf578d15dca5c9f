import type { Size } from '../../../core/geometry.js';
import { panesAt, type Pane } from '../run/panes.js';
import type { Run } from '../run/run.js';
import { pictureUrl } from '../source.js';
import { MarksLayer } from './marks.js';
import type { Scene } from './scene.js';

/** From this width to height on, a narrow page gives the stage a row of its own. */
const BROAD = 0.8;

/** In the units of the marks, which are a picture's pixels unless it was scaled down. */
function sizeOf({ pictures }: Run, { shown }: Pane): Size {
  return shown?.entry.size ?? pictures[Number(shown?.entry.picture ?? 0)] ?? { width: 1, height: 2 };
}

function ratioOf({ width, height }: Size): number {
  return width / height;
}

function Phone({ pane, run, controls }: Scene & { pane: Pane }) {
  const { label, shown, isPast } = pane;
  const size = sizeOf(run, pane);
  const { picture, marks, title } = shown?.entry ?? {};
  const zoom = () => controls.change({ overlay: controls.overlay ? undefined : 'zoom' });
  return (
    <figure class={isPast ? 'phone past' : 'phone'} style={{ '--ratio': ratioOf(size) }}>
      {shown && picture !== undefined ? (
        <button class="screen" title={controls.overlay ? 'Shrink' : 'Enlarge'} onClick={zoom}>
          <img src={pictureUrl(picture)} alt={`${label}: ${title}`} decoding="sync" />
          {marks && !isPast && controls.showsMarks && (
            <MarksLayer key={controls.index} marks={marks} size={size} isEvidence={shown.kind === 'finding'} />
          )}
        </button>
      ) : (
        <p class="screen blank">No picture yet</p>
      )}
      <figcaption dir="auto">{label}</figcaption>
    </figure>
  );
}

/** The phones. It is as wide as they are at the height that there is. */
export function Stage(scene: Scene) {
  const panes = panesAt(scene.run, scene.moment);
  if (!panes.length) return null;
  const ratio = panes.reduce((sum, pane) => sum + ratioOf(sizeOf(scene.run, pane)), 0);
  return (
    <div class={ratio < BROAD ? 'stage' : 'stage broad'} style={{ '--ratios': ratio, '--phones': panes.length }}>
      {panes.map((pane) => (
        <Phone {...scene} pane={pane} />
      ))}
    </div>
  );
}
