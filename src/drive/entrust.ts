import { withTexts, type Action } from '../core/actions.js';
import { Secret } from '../core/secret.js';
import { revealed, type Vars, type Wording } from '../core/vars.js';
import { describeElement } from '../screen/describe.js';
import { fill, varsIn } from '../screen/pattern.js';
import { namesApp, whyNotThisField } from '../screen/recipient.js';
import type { Element } from '../screen/screen.js';
import type { Operator } from './operator.js';
import { Refusal } from './perform.js';

export interface Sender {
  /** Only those that the goal's sentence names. */
  vars: Vars;
  wording: Wording;
  /** The app that the goal is locked to. */
  lock: string | undefined;
  /** A flow chose the field, and no model has had a say since it was recorded. */
  isReplayed: boolean;
}

/** The action with its vars filled in. This is the one place where a secret is revealed, and only to be typed. */
export function entrust(operator: Operator, action: Action<Element>, sender: Sender): Action<Element> {
  const { vars, wording } = sender;
  const isSecret = (name: string) => vars[name] instanceof Secret;
  const inLink = action.do === 'open' ? varsIn(action.address).find(isSecret) : undefined;
  if (inLink) throw new Refusal(`{{${inLink}}} is a secret, which can be typed but not put in a link`);
  if (action.do !== 'type' || !action.on) return withTexts(action, (text) => fill(text, wording.vars));

  const field = action.on;
  const names = varsIn(action.text).filter(isSecret);
  for (const name of names) {
    expectTrustedApp(operator, name, sender);
    const reason = sender.isReplayed ? undefined : whyNotThisField({ name, field, screen: operator.screen, wording });
    if (reason)
      throw new Refusal(
        `The secret {{${name}}} is not typed into ${describeElement(field)}: ${reason}, and the goal does not name it`,
      );
  }
  const secrets = names.map((name) => vars[name]).filter((value) => value instanceof Secret);
  operator.mask.noteTyping(field, secrets, operator.screen);
  return withTexts(action, (text) => fill(text, revealed(vars)));
}

function expectTrustedApp({ apps }: Operator, name: string, { wording, lock }: Sender): void {
  const { inFront, atStart, underTest } = apps;
  if (inFront === undefined || [atStart, underTest, lock].includes(inFront) || namesApp(wording, inFront)) return;
  throw new Refusal(
    `The secret {{${name}}} is not typed into ${inFront}, which is not the app under test. ` +
      'The goal would have to begin there, or name it',
  );
}
