import { useState } from 'preact/hooks';
import { MarksLayer } from '../../../player/page/view/marks.js';
import type { LiveTask, Step } from '../../shapes.js';
import { urls } from '../data/api.js';
import { Dialog } from '../parts/dialog.js';
import { Icon, type IconName } from '../parts/icon.js';
import type { Tone } from '../parts/notice.js';
import { PhoneBadge } from '../phone/status.js';

const SOURCES: Record<Step['by'], { label?: string; tone: Tone; icon: IconName }> = {
  model: { tone: 'model', icon: 'model' },
  replayed: { label: 'Replayed', tone: 'replayed', icon: 'replayed' },
  healed: { label: 'Healed', tone: 'healed', icon: 'healed' },
  person: { label: 'By you', tone: 'neutral', icon: 'person' },
  finding: { tone: 'passed', icon: 'seen' },
};

function Shot({ step, url, onError }: { step: Step; url: string; onError?: () => void }) {
  const { size, marks, by, title } = step;
  return (
    <span class="shot" style={size && { '--ratio': size.width / size.height }}>
      <img src={url} alt={`The screen at: ${title}`} loading="lazy" onError={onError} />
      {marks && size && <MarksLayer marks={marks} size={size} isEvidence={by === 'finding'} />}
    </span>
  );
}

function Thumbnail({ step, chat }: { step: Step; chat: string }) {
  const [isLarge, setLarge] = useState(false);
  const [isGone, setGone] = useState(false);
  if (!step.picture || isGone) {
    return (
      <span class="thumbnail none">
        <Icon name={SOURCES[step.by].icon} />
      </span>
    );
  }
  const url = urls.picture(chat, step.picture);
  return (
    <>
      <button class="thumbnail" aria-label={`Enlarge the picture: ${step.title}`} onClick={() => setLarge(true)}>
        <Shot step={step} url={url} onError={() => setGone(true)} />
      </button>
      {isLarge && (
        <Dialog kind="zoom" title={step.title} onClose={() => setLarge(false)}>
          <Shot step={step} url={url} />
        </Dialog>
      )}
    </>
  );
}

export function StepRow({ step, task }: { step: Step; task: LiveTask }) {
  const { label, tone, icon } = SOURCES[step.by];
  return (
    <li class="step">
      <Thumbnail step={step} chat={task.chat} />
      <div>
        <p class="step-title">
          <b dir="auto">{step.title}</b>
          {task.kind === 'workflow' && <PhoneBadge name={step.phone} />}
          {label && (
            <span class={`badge ${tone}`}>
              <Icon name={icon} />
              {label}
            </span>
          )}
        </p>
        {step.thought && (
          <p class="thought" dir="auto">
            {step.thought}
          </p>
        )}
        {step.effect && (
          <p class="effect" dir="auto" title={step.effect}>
            {step.effect}
          </p>
        )}
      </div>
    </li>
  );
}
