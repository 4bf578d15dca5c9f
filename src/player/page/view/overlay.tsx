import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Controls } from '../controls.js';
import { SHORTCUTS } from '../keys.js';
import { IconButton } from './icon.js';

const KEY_NAMES: Record<string, string> = { ' ': 'Space', ArrowLeft: '←', ArrowRight: '→' };

export function Dialog({
  title,
  controls,
  children,
}: {
  title: string;
  controls: Controls;
  children: ComponentChildren;
}) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing it, and not only removing it, gives the focus back.
    return () => dialog?.close();
  }, []);
  const close = () => controls.change({ overlay: undefined });
  return (
    <dialog
      ref={ref}
      class={controls.overlay}
      aria-label={title}
      onCancel={close}
      onClick={({ target }) => target === ref.current && close()}
    >
      <div class="dialog-title">
        <h2 dir="auto">{title}</h2>
        <IconButton name="failed" label="Close" onClick={close} />
      </div>
      {children}
    </dialog>
  );
}

export function KeyHelp() {
  return (
    <dl class="shortcuts">
      {SHORTCUTS.map(({ does, keys }) => (
        <div>
          <dt>{does}</dt>
          <dd>
            {Object.keys(keys).map((key) => (
              <kbd>{KEY_NAMES[key] ?? key}</kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
