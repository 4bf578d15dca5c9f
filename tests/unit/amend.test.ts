import { expect, test } from '@playwright/test';
import { amended } from '../../src/agent/companion/amend.js';
import { signInWith } from '../../src/agent/companion/answers.js';
import { parseGoal } from '../../src/agent/goal.js';
import { revealed, spoken } from '../../src/core/vars.js';

for (const text of ['{{name}}', '{{ a b }}', 'open {{', '}} {{{x}}} {', '{{text}}', '<locked-app-package>']) {
  test(`a person's ${text} stays text in a goal that a spec can run`, () => {
    const { sentence, vars } = amended({ sentence: 'Greet {{name}}', vars: { name: 'Ada' } }, [{ text }]);
    const { wording } = parseGoal({ kind: 'run', sentence, options: { vars } }, { vars: {}, lockApp: false });

    expect(wording.sentence).toBe(sentence);
    expect(spoken(wording)).toBe(`Greet Ada. ${text}`);
  });
}

test('a var that is given another value gets another name, and the same value keeps its own', () => {
  const attempts = ['first-try-1', 'second-try-2'].map((Password) => signInWith({ ID: 'ada-4471', Password }));
  const { sentence, vars } = amended({ sentence: 'Pay!', vars: {} }, attempts);

  expect(sentence).toBe(
    'Pay! To sign in, enter {{id}} as "ID" and {{password}} as "Password". ' +
      'To sign in, enter {{id}} as "ID" and {{password2}} as "Password".',
  );
  expect(revealed(vars)).toEqual({ id: 'ada-4471', password: 'first-try-1', password2: 'second-try-2' });
});

test('a goal does not grow past what a spec may hold', () => {
  expect(() => amended({ sentence: 'Pay', vars: {} }, [{ text: 'x'.repeat(4000) }])).toThrow('may have 4000');
});
