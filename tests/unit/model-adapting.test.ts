import { z } from 'zod/v4';
import { connectModel } from '../../src/model/connect.js';
import { mannerOf } from '../../src/model/manner.js';
import { describeSchema } from '../../src/model/outline.js';
import { strictSchema } from '../../src/model/strict.js';
import { expect, OK, picture, refusal, test } from './model.js';

const FORM = '{"ok": boolean}';

test('a refused schema gives way to JSON mode, then to words alone, and stays so', async ({ serve }) => {
  const { ask, requests } = await serve(({ body }) =>
    body.response_format ? refusal(400, 'This response_format type is unavailable now') : OK,
  );
  await ask();
  await ask();
  const formats = requests.map(({ body }) => body.response_format?.type);
  expect(formats).toEqual(['json_schema', 'json_object', undefined, undefined]);
  expect(requests.map(({ system }) => system.includes(FORM))).toEqual([false, true, true, true]);
  expect(requests[3]!.kind).toBe('verdict');
});

test('a server that ignores the schema is told it in words from then on', async ({ serve }) => {
  const { ask } = await serve(({ system }) => (system.includes(FORM) ? OK : { content: 'Yes, it is.' }));
  expect((await ask()).fault?.why).toBe('the reply was not JSON');
  expect((await ask()).json).toEqual(OK.json);
});

test('a model that may never be shown the schema is told it from the start', async ({ serve }) => {
  const { ask, requests } = await serve(() => OK, { name: 'claude-haiku-4-5' });
  await ask();
  expect(requests[0]!.system).toContain(FORM);
  expect(requests[0]!.body.response_format?.type).toBe('json_schema');
});

test('a schema in words keeps its choices, bounds and descriptions', () => {
  const steps = z.array(z.union([z.object({ do: z.enum(['tap', 'hold']) }), z.string()])).max(3);
  const json = strictSchema(z.object({ steps, note: z.string().nullable().describe('If any') }));
  expect(describeSchema({ name: 'plan', json }).split('\n')[1]).toBe(
    '{"steps": Array<{"do": "tap" | "hold"} | string> /* maxItems 3 */, "note": string | null /* If any */}',
  );
});

for (const [status, said] of [
  [400, 'Invalid content type. image_url is only supported by certain models.'],
  [404, 'No endpoints found that support image input'],
  [500, 'image input is not supported - hint: if this is unexpected, you may need to provide the mmproj'],
] as const) {
  test(`a picture refused with a ${status} is left out, and the reply says so`, async ({ serve }) => {
    const { ask, model, settings, requests } = await serve(({ pictures }) =>
      pictures.length ? refusal(status, said) : OK,
    );
    expect(await ask({ picture })).toMatchObject({ ...OK, hadPicture: false, notes: [/refused a picture/] });
    expect(await ask({ picture })).toMatchObject({ hadPicture: false, notes: [] });
    expect(requests).toHaveLength(3);
    expect([model.vision, (await connectModel(settings)).vision]).toEqual([false, false]);
  });
}

test('a change that did not help is forgotten', async ({ serve }) => {
  const { ask, model } = await serve(() => refusal(404, 'There is no model "llama-vision"'));
  await expect(ask({ picture })).rejects.toThrow('There is no model');
  expect(model.vision).toBe('auto');
});

test('the cap goes by its older name where it must, and is never dropped', async ({ serve }) => {
  const unknown = refusal(400, 'Unrecognized request argument supplied: max_completion_tokens');
  const older = await serve(({ body }) => (body.max_completion_tokens ? unknown : OK));
  await older.ask();
  expect(older.requests[1]!.body.max_tokens).toBe(200);

  const neither = await serve(() => unknown);
  await expect(neither.ask()).rejects.toThrow('Unrecognized request argument');
  expect(neither.requests.map(({ body }) => body.max_completion_tokens ?? body.max_tokens)).toEqual([200, 200]);
  expect(mannerOf('qwen3', 'http://localhost:11434/v1').capName).toBe('max_tokens');
});

test("a cap above the model's own is lowered", async ({ serve }) => {
  const { ask, requests } = await serve(({ body }) =>
    body.max_completion_tokens! > 4096 ? refusal(400, 'max_tokens is too large: at most 4096 are supported') : OK,
  );
  await ask({ maxOutputTokens: 16_000 });
  await ask({ maxOutputTokens: 6000 });
  expect(requests.map(({ body }) => body.max_completion_tokens)).toEqual([16_000, 8000, 4000, 4000]);
});

test('an effort that is refused is left out with a note, and others are still sent', async ({ serve }) => {
  const { ask, requests } = await serve(({ body }) =>
    body.reasoning_effort === 'minimal' ? refusal(400, 'Unsupported value', { param: 'reasoning_effort' }) : OK,
  );
  expect((await ask({ effort: 'minimal' })).notes).toEqual([expect.stringContaining("refused the effort 'minimal'")]);
  await ask({ effort: 'minimal' });
  await ask({ effort: 'high' });
  expect(requests.map(({ body }) => body.reasoning_effort)).toEqual(['minimal', undefined, undefined, 'high']);
});
