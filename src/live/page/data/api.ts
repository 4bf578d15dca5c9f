import type { Gesture } from '../../../agent/companion/companion.js';
import type { Answer, SaveRequest, TaskRequest } from '../../live.js';
import type { Chat, ChatSummary, Draft, LiveTask, Overview, Saved } from '../../shapes.js';

export type TaskBody = Omit<TaskRequest, 'files'> & { files?: { name: string; base64: string }[] };

const token = new URLSearchParams(location.search).get('token') ?? '';

export class ApiError extends Error {
  /** Unset when the server did not answer. */
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

/** A path under /api, with each of its values escaped. */
function at(parts: TemplateStringsArray, ...values: string[]): string {
  return `/api${String.raw(parts, ...values.map(encodeURIComponent))}`;
}

/** For what the browser fetches itself, and so without a header. */
function withToken(path: string): string {
  return `${path}?token=${encodeURIComponent(token)}`;
}

async function refusal(response: Response): Promise<ApiError> {
  const body: { error?: { message?: string } } = await response.json().catch(() => ({}));
  return new ApiError(body.error?.message ?? `The server answered ${response.status}.`, response.status);
}

async function request(path: string, init?: RequestInit): Promise<Response> {
  const headers = { Authorization: `Bearer ${token}`, ...(init?.body && { 'Content-Type': 'application/json' }) };
  const response = await fetch(path, { cache: 'no-store', ...init, headers }).catch(() => {
    throw new ApiError('The server did not answer. See whether it is still running.');
  });
  if (!response.ok) throw await refusal(response);
  return response;
}

async function get<T>(path: string): Promise<T> {
  return (await request(path)).json();
}

async function post<T = void>(path: string, body: object = {}): Promise<T> {
  const response = await request(path, { method: 'POST', body: JSON.stringify(body) });
  return response.status === 204 ? (undefined as T) : response.json();
}

async function screen(phone: string, signal: AbortSignal): Promise<Blob | undefined> {
  const response = await request(at`/phones/${phone}/screen`, { signal });
  return response.status === 204 ? undefined : response.blob();
}

function answer(task: string, card: string, given: Answer): Promise<LiveTask> {
  return post(at`/tasks/${task}/${'approved' in given ? 'approve' : 'answer'}`, { card, ...given });
}

export const urls = {
  events: withToken(at`/events`),
  picture: (chat: string, name: string) => withToken(at`/chats/${chat}/pictures/${name}`),
  replay: (chat: string) => withToken(at`/chats/${chat}/replay`),
};

export const api = {
  overview: () => get<Overview>(at`/overview`),
  resume: () => post(at`/resume`),

  screen,
  connect: (phone: string) => post(at`/phones/${phone}/connect`),
  release: (phone: string) => post(at`/phones/${phone}/release`),
  takeOver: (phone: string, chat?: string) => post(at`/phones/${phone}/take-over`, { chat }),
  gesture: (phone: string, gesture: Gesture) => post(at`/phones/${phone}/gestures`, gesture),
  handBack: (phone: string, note?: string) => post(at`/phones/${phone}/hand-back`, { note }),

  chats: () => get<{ chats: ChatSummary[] }>(at`/chats`),
  chat: (id: string) => get<Chat>(at`/chats/${id}`),
  openChat: (phone: string) => post<Chat>(at`/chats`, { phone }),
  deleteChat: (id: string) => request(at`/chats/${id}`, { method: 'DELETE' }),
  startOver: (chat: string) => post<LiveTask>(at`/chats/${chat}/start-over`),
  draft: (chat: string, body: SaveRequest) => post<Draft>(at`/chats/${chat}/draft`, body),
  save: (chat: string, body: SaveRequest) => post<Saved>(at`/chats/${chat}/save`, body),

  start: (body: TaskBody) => post<LiveTask>(at`/tasks`, body),
  steer: (task: string, text: string) => post<LiveTask>(at`/tasks/${task}/steer`, { text }),
  answer,
  cancel: (task: string) => post<LiveTask>(at`/tasks/${task}/cancel`),
};
