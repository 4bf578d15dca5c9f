import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clockTime } from '../format.js';
import { phoneOf, toneOf } from '../run/run.js';
import { pictureUrl } from '../source.js';
import { stopProps, useFollow } from './follow.js';
import type { Scene } from './scene.js';

/** Reads its picture only once it is in view: `loading="lazy"` does not put off a data URL. */
function Thumbnail({ picture }: { picture: string }) {
  const ref = useRef<HTMLImageElement>(null);
  const [url, setUrl] = useState<string>();
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((seen) => {
      if (seen.some(({ isIntersecting }) => isIntersecting)) setUrl(pictureUrl(picture));
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [picture]);
  return <img ref={ref} src={url} alt="" decoding="async" />;
}

export function Filmstrip({ run, moment, controls }: Scene) {
  return (
    <ol class="filmstrip" aria-label="Filmstrip" ref={useFollow<HTMLOListElement>(moment)}>
      {run.moments.map((frame, at) => {
        const { picture, title } = frame.entry;
        const size = run.pictures[Number(picture)];
        const time = clockTime(frame.time);
        const phone = phoneOf(run, frame.goal);
        const label = phone ? `${phone}: ${title}` : title;
        return (
          <li
            class={frame.goal === run.moments[at - 1]?.goal ? undefined : 'first'}
            style={{ '--ratio': size && size.width / size.height }}
          >
            <button
              class={`frame ${toneOf(run, frame)}`}
              aria-label={`${time} ${label}`}
              title={label}
              {...stopProps(frame === moment)}
              onClick={() => controls.show(frame)}
            >
              <span class="thumbnail">{picture !== undefined && <Thumbnail picture={picture} />}</span>
              {time}
              {phone && <bdi class="frame-phone">{phone}</bdi>}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
