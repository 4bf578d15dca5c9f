import { personFixtures } from '../doubles/person.js';
import { blocked, done, tap, yes } from '../doubles/script.js';
import { test as base, expect, PLATFORMS } from './goals.js';

const test = base.extend(personFixtures);

const EDITOR = `<header><h1>Editor</h1></header><p id="out">Draft</p><input id="pin" type="password" aria-label="Passphrase">
  <button onclick="out.textContent = 'Checked'">Check</button>
  <button onclick="out.textContent = 'Saved ' + pin.value.length">Save</button>`;
const saved = (screen) => yes(screen.cite('text "Saved'));

for (const platform of PLATFORMS) {
  test.describe(platform, () => {
    test.use({ platform, lockApp: platform === 'android' });

    test('a watched goal waits while the phone is locked, and a test never asks', async ({
      agent,
      open,
      server,
      phone,
      person,
    }) => {
      const asks = async () => (await phone.calls()).filter(({ command }) => command === 'mobile: isLocked');
      server.scripts.Save = {
        async decision(screen) {
          if (screen.steps.length > 0) return done(tap(screen.ref('button "Save"')));
          if (person.locks > 1) return done(tap(screen.ref('button "Check"')), tap(screen.ref('button "Save"')));
          await phone.lock();
          return blocked('Nothing answers.');
        },
        verdict: saved,
      };
      person.onLock = () => phone.unlock();
      await open(EDITOR);

      await phone.lock();
      person.after[1] = () => phone.lock();
      expect(await person.run('Save')).toBe('Saved 0');
      expect([person.locks, person.record.steps.length]).toEqual([3, 2]);
      expect(JSON.stringify(server.requests.map(({ text }) => text))).not.toContain('passcode');

      await open(EDITOR);
      person.after[1] = () => phone.lock();
      expect(await person.run('Save', { flows: 'replay' })).toBe('Saved 0');
      expect(await asks()).not.toEqual([]);

      await open(EDITOR);
      await phone.clearCalls();
      await agent.run('Save', { flows: 'replay' });
      expect(await asks()).toEqual([]);
    });

    test("a person's taps and typing replay with no model", async ({ agent, open, server, person }) => {
      server.scripts['Save. On the way, enter {{passphrase}} as "Passphrase".'] = {
        decision: () => done(),
        verdict: saved,
      };
      await open(EDITOR);
      person.after[0] = async () => {
        await person.tap('Passphrase');
        const { move } = await person.do({ do: 'type', text: 'c0rrect-h0rse' });
        const { x, y } = move.after.keyboard;
        await expect(person.do({ do: 'tap', at: { x: x + 60, y: y + 90 } })).rejects.toThrow('Send a password as text');
        await person.tap('Save');
      };
      await person.run('Save');

      await open(EDITOR);
      const { sentence, vars } = person.goal;
      expect(await agent.run(sentence, { vars, flows: 'replay' })).toBe('Saved 13');
      expect(JSON.stringify(server.requests.map(({ text }) => text))).not.toContain('h0rse');
    });
  });
}
