import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './icon.js';

export type Tone = 'passed' | 'failed' | 'healed' | 'replayed' | 'model' | 'neutral';

interface NoticeProps {
  tone: Tone;
  icon: IconName;
  title: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ tone, icon, title, action, children }: NoticeProps) {
  return (
    <div class={`notice ${tone}`} role={tone === 'failed' ? 'alert' : 'status'}>
      <Icon name={icon} />
      <p>
        <b>{title}</b> <span>{children}</span>
      </p>
      {action}
    </div>
  );
}
