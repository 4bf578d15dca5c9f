import type { ComponentChildren } from 'preact';
import { useFocus } from '../focus.js';

export function Form(props: { class?: string; label?: string; onSubmit: () => void; children: ComponentChildren }) {
  return (
    <form
      class={props.class}
      aria-label={props.label}
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit();
      }}
    >
      {props.children}
    </form>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  hidesLabel?: boolean;
  placeholder?: string;
  isSecret?: boolean;
  isRequired?: boolean;
  isReadOnly?: boolean;
  takesFocus?: boolean;
}

export function Field(props: FieldProps) {
  const { label, value, onInput, hidesLabel, placeholder, isSecret, isRequired, takesFocus = false } = props;
  const shared = { value, placeholder, required: isRequired, autocomplete: 'off', spellcheck: false };
  return (
    <label class="field">
      <span class={hidesLabel ? 'unseen' : undefined}>{label}</span>
      <input
        ref={useFocus<HTMLInputElement>(takesFocus)}
        {...shared}
        {...(isSecret ? { type: 'password' } : { type: 'text' })}
        readOnly={props.isReadOnly}
        dir="auto"
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
    </label>
  );
}

interface ToggleProps {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  children: ComponentChildren;
}

export function Check({ isOn, onChange, children }: ToggleProps) {
  return (
    <label class="check">
      <input type="checkbox" checked={isOn} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
      <span dir="auto">{children}</span>
    </label>
  );
}

export function Switch({ isOn, onChange, children }: ToggleProps) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        checked={isOn}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

export function Problem({ text }: { text: string | undefined }) {
  if (!text) return null;
  return (
    <p class="problem" role="alert" dir="auto">
      {text}
    </p>
  );
}
