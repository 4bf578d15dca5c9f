import type { Effort } from '../../../core/settings.js';
import { useScene } from '../data/scene.js';
import { Check, Field, Switch } from '../parts/form.js';
import { edit, valuesOf, type Draft, type Value } from './draft.js';

const EFFORTS: Record<Effort, string> = {
  none: 'None',
  minimal: 'Minimal',
  low: 'Low',
  medium: 'Medium',
  high: 'High',
  xhigh: 'Extra high',
};

export function Values({ written }: { written: Draft }) {
  const values = valuesOf(written);
  if (!values.length) return null;
  const set = (name: string, value: Value) => edit({ values: new Map(written.values).set(name, value) });
  return (
    <div class="extras">
      {values.map(([name, value]) => (
        <div key={name} class="value">
          <Field
            label={`{{${name}}}`}
            placeholder="Its value, unless the project or chat has one"
            isSecret={value.isSecret}
            value={value.text}
            onInput={(text) => set(name, { ...value, text })}
          />
          <Switch isOn={value.isSecret} onChange={(isSecret) => set(name, { ...value, isSecret })}>
            Secret<span class="unseen">: {name}</span>
          </Switch>
        </div>
      ))}
    </div>
  );
}

export function EffortChoice({ effort }: Pick<Draft, 'effort'>) {
  return (
    <label class="effort">
      Effort
      <select
        value={effort ?? ''}
        onChange={({ currentTarget }) => edit({ effort: (currentTarget.value as Effort | '') || undefined })}
      >
        <option value="">Default</option>
        {Object.entries(EFFORTS).map(([value, label]) => (
          <option value={value}>{label}</option>
        ))}
      </select>
    </label>
  );
}

export function FurtherPhones({ phones }: Pick<Draft, 'phones'>) {
  const scene = useScene();
  const others = scene.overview.phones.filter(({ name, viewOnly }) => name !== scene.phone.name && !viewOnly);
  if (!others.length) return null;
  const set = (name: string, isOn: boolean) =>
    edit({ phones: isOn ? [...phones, name] : phones.filter((other) => other !== name) });
  return (
    <div class="further" role="group" aria-label="Also use">
      <span aria-hidden="true">Also use</span>
      {others.map(({ name }) => (
        <Check key={name} isOn={phones.includes(name)} onChange={(isOn) => set(name, isOn)}>
          {name}
        </Check>
      ))}
    </div>
  );
}
