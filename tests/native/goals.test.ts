import { secret } from 'playwright-mobile-agent';
import { z } from 'zod';
import { blocked, done, found, next, no, Shown, tap, type, yes } from '../doubles/script.js';
import { writeAppFile } from '../phone/index.js';
import { APP, expect, failureOf, OTHER, PLATFORMS, test } from './goals.js';

const FILES = { android: 'built.apk', ios: 'Built.app' };
const SAVE = `out.textContent = 'Saved'`;
const editor = (attributes, more = '') =>
  `<header><h1>Editor</h1></header><p id="out"></p><button ${attributes}>Save</button>${more}`;
const saving = {
  decision: (screen) => done(tap(screen.ref('button "Save"'))),
  verdict: (screen) => yes(screen.cite('text "Saved"')),
};
const attached = (name) => test.info().attachments.filter((attachment) => attachment.name.endsWith(name));

for (const platform of PLATFORMS) {
  test.describe(platform, () => {
    test.use({ platform });

    test('a button under a slow keyboard is tapped once, when recording and in a replay', async ({
      agent,
      open,
      server,
      phone,
    }) => {
      const form = `<header><h1>Editor</h1></header><p id="out" style="position: fixed; top: 200px; right: 9px"></p>
        <input aria-label="Title"><div style="height: 520px"></div>
        <button onclick="out.textContent += 'Saved'">Save</button><div style="height: 500px"></div>`;
      server.scripts['Save a note'] = {
        ...saving,
        decision: (screen) => done(type(screen.ref('field'), 'Milk'), tap(screen.ref('button "Save"'))),
      };
      await phone.setKeyboardDelay(700);

      for (const flows of ['auto', 'replay']) {
        await open(form);
        expect(await agent.run('Save a note', { flows })).toBe('Saved');
      }
      expect(agent.usage).toMatchObject({ steps: 4, calls: 2 });
      await phone.setKeyboardDelay(0);
    });

    test('a crash fails the goal as a crash, with a log that keeps its secrets', async ({ agent, open, server }) => {
      server.scripts['Save {{pin}}'] = saving;
      await open(editor(`onclick="phone.log('sending s3cr3t-pin'); phone.crash()"`));

      const error = await failureOf(agent.run('Save {{pin}}', { vars: { pin: secret('s3cr3t-pin') } }));

      expect(error.name).toBe('GoalFailedError');
      expect(error.message).toContain('crashed');
      expect(String(attached('device.log')[0].body)).toContain('sending {{pin}}');
      expect(server.requests).toHaveLength(1);
    });

    test('a tree that is cut proves what it shows, but no absence and no list', async ({ agent, open, server }) => {
      const absence = (screen) => ({ ...no(screen.cite('heading')), absent: ['Payment failed'] });
      server.scripts['a way to save'] = { verdict: (screen) => yes(screen.cite('button "Save"')) };
      server.scripts['a failed payment'] = { verdict: absence };
      server.scripts['an error'] = { verdict: (screen) => ({ ...no(screen.cite('heading')), basis: 'judgement' }) };
      server.scripts['The buttons'] = { reading: (screen) => found([screen.value('button')]) };
      await open(editor(''));
      await expect(agent).not.toSee('a failed payment');

      await open(editor('', '<div data-depth="200">Payment failed</div>'));

      await expect(agent).toSee('a way to save');
      for (const call of [
        () => expect(agent).not.toSee('a failed payment', { flows: 'replay' }),
        () => expect(agent).not.toSee('a failed payment', { flows: 'off' }),
        () => expect(agent).not.toSee('an error'),
        () => agent.read('The buttons', { output: z.array(z.string()) }),
      ]) {
        expect((await failureOf(call())).message).toContain('Part of this screen cannot be read');
      }
    });

    test('a locked app is brought back from another, but not from a prompt or a share sheet', async ({
      agent,
      open,
      server,
      phone,
    }) => {
      const steps = [
        (screen) => next(tap(screen.ref('button "Partner"'))),
        undefined,
        (screen) => next(tap(screen.ref('button "Scan"'))),
        (screen) => next(tap(screen.all('button').find(({ text }) => /^(Allow|OK|While)/.test(text)).ref)),
        (screen) => next(tap(screen.ref('button "Share"'))),
        () => blocked('That is all.'),
      ];
      server.scripts['Look around {{locked-app-package}}'] = {
        decision: (screen) => steps[screen.steps.length - 1](screen),
      };
      await open(
        editor(
          '',
          `<button data-open="${OTHER}">Partner</button><button data-share="Hi">Share</button>
          <p><button data-permission="camera">Scan</button><output></output></p>`,
        ),
      );
      await phone.goHome();

      await failureOf(agent.run('Look around <locked-app-package>', { lockApp: true }));

      const back = `Bring ${APP} to the front`;
      expect(new Shown(server.requests.at(-1)).steps.map((step) => step.replace(/ →.*/, ''))).toEqual([
        back,
        'Tap button "Partner"',
        back,
        'Tap button "Scan"',
        expect.stringMatching(/^Tap button "(Allow|OK|While)/),
        'Tap button "Share"',
      ]);
      await phone.wipe();
    });

    test.describe(() => {
      test.use({
        mobileApp: ({ site }, use, testInfo) =>
          use(writeAppFile(testInfo.outputPath(FILES[platform]), { id: 'com.example.built', url: site.url })),
      });

      test('an app that is given as a file is known by its id', async ({ agent, open, server }) => {
        server.scripts['Save in {{locked-app-package}}'] = saving;
        await open(editor(`onclick="${SAVE}"`));

        await agent.run('Save in <locked-app-package>', { lockApp: true });

        expect(server.requests[0].text).toContain('{{locked-app-package}} = "com.example.built"');
      });
    });

    test.describe(() => {
      test.use({ pictures: 'on' });

      for (const secure of ['data-secure', 'data-secure="fail"']) {
        test(`a screen with ${secure} gives no picture, and the goal says so`, async ({ agent, open, server }) => {
          server.scripts['Save the note'] = saving;
          await open(editor(`onclick="${SAVE}"`, `<p ${secure}>Balance</p>`));

          expect(await agent.run('Save the note')).toBe('Saved');

          expect(attached('screenshot.jpg')).toEqual([]);
          expect(test.info().annotations[0].description).toMatch(/went on without a picture: .*(secure|forbids)/);
        });
      }
    });
  });
}
