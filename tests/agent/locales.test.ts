// A missing translation fails, however kind the healing model is.
import { z } from 'zod';
import { done, found, reworded, saysTheSame, tap, yes } from '../doubles/script.js';
import { expect, failureOf, test } from './harness.js';

const GOAL = 'Place the order';
const output = z.object({ total: z.number() });

const shop = ({ id = 'order', button = 'Bestellen', thanks = 'Vielen Dank', total = 'Gesamt' } = {}) =>
  `<main id="m"><h1>Warenkorb</h1><button>Zurück</button>
  <button id="${id}" onclick="m.innerHTML = '<h1>Bestellung</h1><p>${thanks}</p><dl><dt>Versand</dt><dd>4,50 €</dd><dt>${total}</dt><dd>16,50 €</dd></dl>'">${button}</button></main>`;

test.use({ locale: 'de-DE' });

test('English on a German screen fails, where other German words are healed', async ({ agent, open, server }) => {
  const script = (server.scripts[GOAL] = {
    decision: (screen) => done(tap(screen.ref('button "Bestellen"'))),
    verdict: (screen) => yes(screen.cite('text "Vielen')),
    reading: (screen) => found({ total: { value: 16.5, ref: screen.ref('text "16,50') } }),
    target: reworded('button "Place order"'),
    rewording: saysTheSame('text "Thank you"'),
  });
  const order = async (changes) => {
    await open(shop(changes));
    return agent.run(GOAL, { output });
  };
  await order({});

  for (const [changes, english] of [
    [{ button: 'Place order' }, 'Place order'],
    [{ button: 'Place order', id: 'new' }, 'Place order'],
    [{ thanks: 'Thank you' }, 'Thank you'],
    [{ total: 'Total' }, 'Total'],
  ] as const) {
    const { message } = await failureOf(order(changes));
    expect(message).toContain(`"${english}" is English, and the locale is de-DE`);
  }

  await open('<h1>Basket</h1><button>Back</button><button>Place order</button>');
  const calls = agent.usage.calls;
  expect((await failureOf(agent.run(GOAL, { output }))).message).toContain(
    'Received: one in English: heading "Basket"',
  );
  expect(agent.usage.calls).toBe(calls);

  script.rewording = saysTheSame('text "Danke');
  expect(await order({ button: 'Jetzt kaufen', thanks: 'Danke schön', total: 'Summe' })).toEqual({ total: 16.5 });
});

test('sees does not take English for a new wording of its proof', async ({ agent, open, server }) => {
  server.scripts['thanks'] = { verdict: (screen) => yes(screen.cite('text')) };
  const sees = (text) => open(`<h1>Bestellung</h1><p>${text}</p>`).then(() => agent.sees('thanks'));
  expect(await sees('Vielen Dank')).toBe(true);
  expect((await failureOf(sees('Thank you'))).message).toContain('"Thank you" is English');
  expect(await sees('Danke schön')).toBe(true);
});
