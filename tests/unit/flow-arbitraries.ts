// Any flow that could be recorded, with text that is hard on YAML.
import fc from 'fast-check';
import { ACTION_NAMES, ACTIONS, textParams, type ActionName } from '../../src/core/actions.js';
import { CELL_ROLES } from '../../src/flows/bindings/binding.js';
import type { WrittenFlow } from '../../src/flows/store/format.js';
import { ROLES } from '../../src/screen/screen.js';

const HOSTILE = [
  '{{ }} {{name}} {{#}} {{*}} {{{{ # : - ? , [ ] { } & * ! | > % @ ` " \' \\ ~ --- ... <<'.split(' '),
  'null true No 12 12.50 007 1e3 0x1F .inf .nan -0 2025-03-01 12:30 !date screen ======= <<<<<<<'.split(' '),
  ['', ' ', ': ', ' #', '\n', '\n\n', '\r\n', '\t', '\0', '\u0085', '\u00a0', '\u2028', '\ufeff', '\ud83d'],
  ['👩‍👩‍👧', 'カートに追加', 'أضف إلى السلة', 'कार्ट में जोड़ें', 'e\u0301', 'a sentence that is long enough to be folded'],
].flat();

export const text = fc.oneof(
  { weight: 3, arbitrary: fc.array(fc.constantFrom(...HOSTILE), { maxLength: 4 }).map((parts) => parts.join('')) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 12 }) },
);

const few = <T>(item: fc.Arbitrary<T>, minLength = 0) => fc.array(item, { minLength, maxLength: 3 });
const fields = <T>(required: { [Key in keyof T]: fc.Arbitrary<T[Key]> }, optional = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) as never[], noNullPrototype: true });
const named = <T>(value: fc.Arbitrary<T>) =>
  fc.dictionary(
    text.filter((key) => key !== '__proto__'),
    value,
    { maxKeys: 3, noNullPrototype: true },
  );
const number = fc.double({ noNaN: true, noDefaultInfinity: true });
const flag = fc.boolean();

const identity = { role: fc.constantFrom(...ROLES), name: text };
const place = { id: text, in: few(text, 1), position: fc.constantFrom(-3, -1, 1, 2, 9) };
const state = { value: text, checked: flag, selected: flag, disabled: flag, invalid: flag, rows: fc.nat() };
const target = fields(identity, place);
const presence = fields(identity, { ...place, ...state, is: fc.constantFrom('gone', 'changed') });
const check = fc.oneof(presence, fields({ absent: text }));

function actionOf(name: ActionName) {
  const { on, to, params } = ACTIONS[name];
  const values = Object.entries(params).map(([key, schema]) => {
    if (key === 'with') return [key, named(fc.oneof(text, fc.integer(), flag, few(text)))];
    if (textParams(name).includes(key)) return [key, text];
    return [key, 'options' in schema ? fc.constantFrom(...(schema.options as string[])) : number];
  });
  const subjects = { ...(on === 'required' && { on: target }), ...(to && { to: target }) };
  const required = { do: fc.constant(name), ...subjects, ...Object.fromEntries(values) };
  return fields(required, on === 'optional' ? { on: target } : {});
}

const step = fields(
  { action: fc.oneof(...ACTION_NAMES.map(actionOf)), effect: few(check) },
  { why: text, patch: text },
);
const digest = fields({ screen: text }, { toasts: few(text), picture: text });

const { binding, answer } = fc.letrec((tie) => {
  const rowStep = fc.oneof(text, fields({ row: fc.constantFrom(1, -1, 'only'), of: text }));
  const cell = fc.constantFrom(...CELL_ROLES).chain((role) =>
    fields(
      { [role]: fc.oneof(text, few(text, 2)) },
      {
        in: fc.oneof(rowStep, few(rowStep, 2)),
        label: text,
        as: fc.constantFrom('number', 'date'),
        place: fc.constant('2 of 3'),
        decimal: fc.constantFrom('.', ','),
        means: named(fc.oneof(text, number, flag)),
        absent: few(text),
      },
    ),
  );
  return {
    binding: fc.oneof(
      { maxDepth: 2 },
      cell,
      fields({ list: text, each: tie('binding') }, { skip: few(text), lookalikes: fc.nat() }),
      fields({ list: text, count: few(fc.constantFrom(...CELL_ROLES)) }),
      fields({ fields: named(tie('binding')) }),
      fields({ items: few(tie('binding')) }),
      fields({ either: few(fc.option(tie('binding'))) }),
      fields({ unseen: fc.constant(true), absent: few(text) }),
    ),
    answer: fc.oneof(
      { maxDepth: 2 },
      fc.oneof(text, number, flag, fc.constant(null), fc.date({ noInvalidDate: true })),
      few(tie('answer')),
      named(tie('answer')),
    ),
  };
});

const route = fields(
  {
    from: few(presence),
    steps: few(step),
    claim: flag,
    proof: few(check, 1),
    read: fc.oneof(fields({ binding }, { scroll: flag }), fields({ digest, answer })),
  },
  { vars: named(text), judged: digest },
);

const key = fields(
  { kind: fc.constantFrom('run', 'read', 'see', 'interruptions'), goal: text },
  { output: text, locale: text, variant: text, app: text },
);

export const anyFlow = fields({ key, routes: few(route) }) as fc.Arbitrary<unknown> as fc.Arbitrary<WrittenFlow>;
