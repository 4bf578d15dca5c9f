import { Agent, request } from 'undici';
import { z } from 'zod/v4';
import { messageOf } from '../../core/errors.js';
import { errorShape } from '../http/errors.js';
import type { SaveRequest } from '../live.js';
import { chatShape, draftShape, overviewShape, savedShape, taskShape } from '../shapes.js';

export interface Address {
  origin: string;
  token: string;
}

/** Not the global one, which may go through a proxy, and gives up on a save that takes over five minutes. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

const part = encodeURIComponent;

/** The REST API of one live server. A refusal is thrown with the server's message. */
export class LiveClient {
  readonly #address: Address;

  constructor(address: Address) {
    this.#address = address;
  }

  overview() {
    return this.#json(overviewShape, 'overview');
  }

  /** Undefined while the phone has no session. */
  async screen(phone: string): Promise<Buffer | undefined> {
    const picture = await this.#send(`phones/${part(phone)}/screen`);
    return picture.length > 0 ? picture : undefined;
  }

  chat(id: string) {
    return this.#json(chatShape, `chats/${part(id)}`);
  }

  openChat(phone: string) {
    return this.#json(chatShape, 'chats', { phone });
  }

  startOver(chat: string) {
    return this.#json(taskShape, `chats/${part(chat)}/start-over`, {});
  }

  draft(chat: string, body: SaveRequest) {
    return this.#json(draftShape, `chats/${part(chat)}/draft`, body);
  }

  save(chat: string, body: SaveRequest) {
    return this.#json(savedShape, `chats/${part(chat)}/save`, body);
  }

  start(body: object) {
    return this.#json(taskShape, 'tasks', body);
  }

  task(id: string, waitSeconds = 0) {
    return this.#json(taskShape, `tasks/${part(id)}?wait=${waitSeconds}`);
  }

  tell(task: string, verb: 'steer' | 'answer' | 'approve' | 'cancel', body: object = {}) {
    return this.#json(taskShape, `tasks/${part(task)}/${verb}`, body);
  }

  async #json<Shape extends z.ZodType>(shape: Shape, path: string, body?: object): Promise<z.output<Shape>> {
    const parsed = shape.safeParse(JSON.parse(String(await this.#send(path, body))));
    if (parsed.success) return parsed.data;
    throw new Error(`Live mode seems to be of another version. Restart it.\n${z.prettifyError(parsed.error)}`);
  }

  /** With a body it is a POST. */
  async #send(path: string, body?: object): Promise<Buffer> {
    const { status, bytes } = await this.#exchange(path, body).catch((cause: unknown) => {
      const advice = 'The next call finds or starts it again, and its chats are kept.';
      throw new Error(`Live mode has stopped answering: ${messageOf(cause)}. ${advice}`, { cause });
    });
    if (status < 400) return bytes;
    throw new Error(errorShape.parse(JSON.parse(String(bytes))).error.message);
  }

  async #exchange(path: string, body: object | undefined): Promise<{ status: number; bytes: Buffer }> {
    const { origin, token } = this.#address;
    const response = await request(`${origin}/api/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
      body: body && JSON.stringify(body),
      dispatcher,
    });
    return { status: response.statusCode, bytes: Buffer.from(await response.body.arrayBuffer()) };
  }
}
