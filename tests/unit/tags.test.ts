import { expect, test } from '@playwright/test';
import { parseTags } from '../../dist/fixtures/tags.js';

for (const [written, dollars] of Object.entries({ '0.25': 0.25, '$0.50': 0.5, '.5': 0.5, '2': 2, '0': 0 })) {
  test(`@budget:${written} is ${dollars} dollars`, () => {
    expect(parseTags([`@budget:${written}`]).dollars?.value).toBe(dollars);
  });
}

test('the innermost tag of each kind wins, and is named as the source of its limit', () => {
  expect(
    parseTags(['@max-steps:9', '@profile:quick', '@token-budget:500', '@max-steps:20', '@profile:careful']),
  ).toEqual({
    steps: { value: 20, setBy: 'the tag @max-steps:20' },
    tokens: { value: 500, setBy: 'the tag @token-budget:500' },
    profile: 'careful',
  });
});

test("other people's tags are left alone", () => {
  expect(parseTags(['@smoke', '@budget', '@profile', '@owner:ada', '@allure.id=12', '@budget-page'])).toEqual({});
});

const VALUES = [
  'budget:',
  'budget:-1',
  'budget:1e3',
  'budget:0,5',
  'max-steps',
  'max-steps:1.5',
  'token-budget:50k',
  'profile:',
];
for (const tag of VALUES) {
  test(`@${tag} is refused, with an example`, () => {
    expect(() => parseTags([`@${tag}`])).toThrow(new RegExp(`^The tag @${tag} needs .*, as in @`));
  });
}

const SLIPS = {
  '@max_steps:5': '@max-steps:5',
  '@maxsteps:5': '@max-steps:5',
  '@max-steps=5': '@max-steps:5',
  '@Budget:1': '@budget:1',
  '@budgte:1': '@budget:1',
  '@tokenBudget:900': '@token-budget:900',
};
for (const [slip, meant] of Object.entries(SLIPS)) {
  test(`${slip} is refused as a slip for ${meant}`, () => {
    expect(() => parseTags([slip])).toThrow(`Did you mean ${meant}?`);
  });
}

test('a bad outer tag is refused even when an inner one overrides it', () => {
  expect(() => parseTags(['@budget:abc', '@budget:1'])).toThrow('@budget:abc');
});
