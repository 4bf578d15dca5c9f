import type { ComponentChildren } from 'preact';
import type { PhoneSummary } from '../../shapes.js';
import { useScene } from '../data/scene.js';
import { Icon, Spinner } from '../parts/icon.js';
import { usePicture } from './picture.js';
import { hasSession } from './status.js';

const USUAL_SIZE = { width: 390, height: 844 };

function Live({ phone, children }: { phone: PhoneSummary; children: ComponentChildren }) {
  const pace = phone.status === 'manual' ? 'inHand' : 'watched';
  const { isOnline } = useScene();
  const { url, error } = usePicture(phone.name, isOnline ? pace : 'off');
  return (
    <>
      {url ? <img src={url} alt={`The screen of ${phone.name}`} draggable={false} /> : <Blank phone={phone} />}
      {children}
      {error && isOnline && (
        <p class="stale" dir="auto">
          No new picture. {error}
        </p>
      )}
    </>
  );
}

function Blank({ phone: { status } }: { phone: PhoneSummary }) {
  if (status !== 'off' && status !== 'failed') {
    return (
      <div class="blank">
        <Spinner />
      </div>
    );
  }
  return (
    <div class="blank">
      <Icon name={status === 'off' ? 'phone' : 'warning'} />
    </div>
  );
}

/** The phone's picture in a frame, as large as its room allows. `children` lie over it. */
export function Screen({ phone, children }: { phone: PhoneSummary; children: ComponentChildren }) {
  const { width, height } = phone.size ?? USUAL_SIZE;
  return (
    <div class="room">
      <div class="screen" style={{ '--ratio': width / height }}>
        {hasSession(phone) ? <Live phone={phone}>{children}</Live> : <Blank phone={phone} />}
      </div>
    </div>
  );
}
