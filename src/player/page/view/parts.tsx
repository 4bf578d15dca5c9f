import type { ComponentChildren } from 'preact';
import type { GoalRecord, Source } from '../../../core/record.js';
import { Icon } from './icon.js';

const SOURCES: Record<Source, string> = {
  model: 'By the model',
  replayed: 'Replayed',
  healed: 'Healed',
  scripted: 'Scripted',
};

export function SourceBadge({ source }: { source: Source }) {
  if (source === 'scripted') return <span class="badge neutral">{SOURCES[source]}</span>;
  return (
    <span class={`badge ${source}`}>
      <Icon name={source} />
      {SOURCES[source]}
    </span>
  );
}

/** A record says `model` until a flow is found, so also of a goal that ended before either had a say. */
export function GoalSourceBadge({ goal: { source, status, usage, steps } }: { goal: GoalRecord }) {
  const isUndecided = source === 'model' && status !== 'passed' && !usage.calls && !steps.length;
  return isUndecided ? null : <SourceBadge source={source} />;
}

/** A labelled row of a `dl`. It is left out when it has nothing to say. */
export function Fact({ label, children }: { label: string; children: ComponentChildren }) {
  if (!children) return null;
  return (
    <div class="fact">
      <dt>{label}</dt>
      <dd dir="auto">{children}</dd>
    </div>
  );
}

/** Text as it was written. It takes the focus so that the keyboard can scroll it. */
export function Verbatim({ children }: { children: string }) {
  return <pre tabIndex={0}>{children}</pre>;
}

export function Lines({ texts }: { texts: string[] }) {
  return (
    <>
      {texts.map((text) => (
        <p dir="auto">{text}</p>
      ))}
    </>
  );
}
