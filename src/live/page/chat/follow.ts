import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Pixels from the end within which the reader counts as being there. */
const NEAR_END = 32;

/** Keeps a growing list at its end, unless the reader has scrolled back. */
export function useFollow() {
  const ref = useRef<HTMLDivElement>(null);
  const [isAway, setAway] = useState(false);
  const reader = useRef({ follows: true, top: 0 }).current;

  const toEnd = () => {
    const list = ref.current;
    if (!list) return;
    list.scrollTop = list.scrollHeight;
    Object.assign(reader, { follows: true, top: list.scrollTop });
    setAway(false);
  };
  const onScroll = () => {
    if (!ref.current) return;
    const { scrollTop, scrollHeight, clientHeight } = ref.current;
    // The end also moves away when the list grows. Only the reader moves the top back.
    if (scrollHeight - scrollTop - clientHeight < NEAR_END) reader.follows = true;
    else if (scrollTop < reader.top) reader.follows = false;
    reader.top = scrollTop;
    setAway(!reader.follows);
  };

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      onScroll();
      if (reader.follows) toEnd();
    });
    for (const element of [ref.current, ref.current?.firstElementChild]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { ref, isAway, toEnd, onScroll };
}
