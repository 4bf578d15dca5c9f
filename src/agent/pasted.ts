import { ConfigError } from '../core/errors.js';
import { Secret } from '../core/secret.js';
import type { Secrets } from '../core/secrets.js';
import { valueOf, wordingOf, type Wording } from '../core/vars.js';
import { usualForms } from '../screen/values/typed.js';
import type { Goal } from './goal.js';

/** A number or a date that is secret or private in any of its forms becomes that text, so that no other form gets out. */
function guarded(name: string, wording: Wording, secrets: Secrets): Secret | string | undefined {
  const text = wording.vars[name] ?? '';
  if (secrets.isPastedIn(text)) return new Secret(text);
  const value = valueOf(name, wording);
  const forms = value && secrets.privacy.isOn ? [text, ...usualForms(value, wording.region?.locale)] : [];
  return forms.find((form) => secrets.privacy.isIn(form));
}

/**
 * Learns the goal's secrets, and deals with one whose value the spec has pasted elsewhere. A var that holds it becomes
 * a secret itself, and advice or a title is masked. What a flow is stored under cannot be, and is refused. The same
 * goes for a private value, though a var that holds one only gets its stand-in.
 */
export function withoutPastedSecrets(goal: Goal, secrets: Secrets): Goal {
  secrets.add(goal.given);
  const { sentence } = goal.wording;
  const { name, instructions, variant } = goal.options;
  const stored = {
    'The goal': sentence,
    'The variant': variant,
    'The output': JSON.stringify(goal.output?.shape),
    "A file's name": goal.material?.files.map((file) => file.name).join('\n'),
  };
  const [culprit] = Object.entries(stored).find(([, text]) => text && secrets.isPastedIn(text)) ?? [];
  if (culprit)
    throw new ConfigError(
      `${culprit} holds the value of a secret, which would reach the model and the flow. ` +
        'Take it out. In a goal, write {{password}} and pass { vars: { password: secret(…) } }.',
    );
  const [exposed] = Object.entries(stored).find(([, text]) => text && secrets.privacy.isIn(text)) ?? [];
  if (exposed)
    throw new ConfigError(
      `${exposed} holds a value that the option mask makes private, which would reach the model and the flow. ` +
        'Take it out. In a goal, write {{account}} and pass { vars: { account: … } }.',
    );
  const vars = Object.fromEntries(
    Object.entries(goal.vars).map(([key, value]) => [
      key,
      value instanceof Secret ? value : (guarded(key, goal.wording, secrets) ?? value),
    ]),
  );
  secrets.add(vars);
  const wording = wordingOf(sentence, vars, goal.wording.region);
  const plain = Object.entries(wording.vars).filter(([key]) => !(vars[key] instanceof Secret));
  Object.assign(wording.vars, secrets.privacy.admit(Object.fromEntries(plain)));
  if (secrets.privacy.isOn) wording.unmask = (text) => secrets.privacy.reveal(text);
  const mask = (text: string | undefined) => text && secrets.mask(text);
  const options = { ...goal.options, name: mask(name), instructions: mask(instructions) };
  return { ...goal, vars, wording, options };
}
