import { z } from 'zod/v4';
import { saveRequest } from '../http/requests.js';
import type { Draft, Saved } from '../shapes.js';
import { LATE } from './errands.js';
import { next, tool } from './tool.js';
import { wait } from './watch.js';

const saveReport = z.object({
  status: z.enum(['saved', 'saving', 'draft']),
  spec: z.string().optional().describe("From the config's folder."),
  file: z.string().optional().describe('Of a draft, from the test folder.'),
  code: z.string().optional(),
  flows: z.array(z.string()).optional(),
  env: z.array(z.string()).optional().describe('The environment variables from which the spec takes its secrets.'),
  command: z.string().optional(),
  rehearsal: z.string().optional().describe('Why saving will first reset the app and run these goals again.'),
  problems: z.array(z.string()).optional(),
  next,
});

type SaveReport = z.output<typeof saveReport>;

const STILL_SAVING: SaveReport = {
  status: 'saving',
  next: 'The goals are being run again to record them. Make the same call again to wait for that.',
};

export const SAVE_TOOL = tool('save_as_test', {
  title: 'Save a chat as a test',
  description: [
    'Writes the passed tasks of a chat as a Playwright spec with its flows, which then passes with no model.',
    'It never overwrites a file. It may first reset the app and run the goals again, which preview tells.',
  ].join(' '),
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  takes: z.strictObject({
    chat: z.string().min(1),
    ...saveRequest.shape,
    preview: z.boolean().optional().describe('Returns the spec, and writes nothing.'),
    wait,
  }),
  gives: saveReport,
  async run({ chat, preview, wait, ...request }, { live, call, saves }) {
    if (preview) return { result: reportDraft(await live.draft(chat, request)) };
    await call.report('Saving the test');
    const saved = await saves.join(
      JSON.stringify([chat, request]),
      () => live.save(chat, request),
      call.secondsLeft(wait),
    );
    return { result: saved === LATE ? STILL_SAVING : reportSaved(saved) };
  },
});

function reportDraft({ title: _title, ...draft }: Draft): SaveReport {
  const advice = draft.problems.length
    ? 'It cannot be saved with these problems. Deal with them, or choose other tasks.'
    : 'Call save_as_test without preview to write it.';
  return { status: 'draft', ...draft, next: advice };
}

function reportSaved(saved: Saved): SaveReport {
  const run = `Run the command${saved.env.length ? ` with ${saved.env.join(' and ')} set` : ''}`;
  const place = saved.spec ? '' : 'Put the code in place of agent.pause(). ';
  return { status: 'saved', ...saved, next: `${place}${run}, then commit the spec and its flows.` };
}
