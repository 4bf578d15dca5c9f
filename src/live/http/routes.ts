import { z } from 'zod/v4';
import { livePage } from '../page.js';
import {
  chatShape,
  chatSummaryShape,
  draftShape,
  overviewShape,
  phoneShape,
  savedShape,
  taskShape,
} from '../shapes.js';
import { awaitTask, followAll, followTask } from './follow.js';
import { describeApi } from './openapi.js';
import { done, jpeg, json, orNothing, page, stream } from './replies.js';
import * as requests from './requests.js';
import { route, type HttpRoute } from './route.js';

const theTask = json(taskShape, 'The task.');
const theNewTask = json(taskShape, 'The task, which is in line for its phone.', 202);

const general: HttpRoute[] = [
  route('GET /', { id: 'getPage', summary: 'The live page', gives: page, handle: livePage }),
  route('GET /api/openapi.json', {
    id: 'getDescription',
    summary: 'This description',
    gives: json(z.looseObject({ openapi: z.string() }), 'An OpenAPI 3.1 document.'),
    handle: () => describeApi(ROUTES),
  }),
  route('GET /api/overview', {
    id: 'getOverview',
    summary: 'The project, with its phones, model and limits',
    gives: json(overviewShape, 'The overview.'),
    handle: ({ live }) => live.overview(),
  }),
  route('GET /api/events', {
    id: 'followAll',
    summary: 'Follow everything, starting with the overview',
    gives: stream,
    handle: ({ live, signal }) => followAll(live, signal),
  }),
  route('POST /api/resume', {
    id: 'resumeTest',
    summary: 'Let a paused test go on',
    gives: done,
    handle: ({ live }) => live.resume(),
  }),
];

const phones = [
  route('GET /api/phones', {
    id: 'listPhones',
    summary: 'List the phones',
    gives: json(z.object({ phones: z.array(phoneShape) }), 'The phones of the pool.'),
    handle: ({ live }) => ({ phones: live.overview().phones }),
  }),
  route('GET /api/phones/:name/screen', {
    id: 'getScreen',
    summary: "A picture of the phone's screen now",
    gives: orNothing(jpeg, 'The phone has no session.'),
    handle: ({ live, params }) => live.screen(params.name),
  }),
  route('POST /api/phones/:name/connect', {
    id: 'connectPhone',
    summary: 'Start the phone, or try again after a failure',
    gives: done,
    handle: ({ live, params }) => live.connect(params.name),
  }),
  route('POST /api/phones/:name/release', {
    id: 'releasePhone',
    summary: 'End its session, so that tests can have the phone',
    gives: done,
    handle: ({ live, params }) => live.release(params.name),
  }),
  route('POST /api/phones/:name/take-over', {
    id: 'takeOverPhone',
    summary: 'Take the phone from the agent',
    takes: requests.takeOverRequest,
    gives: done,
    handle: ({ live, params, input }) => live.takeOver(params.name, input.chat),
  }),
  route('POST /api/phones/:name/gestures', {
    id: 'makeGesture',
    summary: 'Tap, swipe or type on a phone that was taken over, or launch an app',
    takes: requests.gestureRequest,
    gives: done,
    handle: ({ live, params, input }) => live.gesture(params.name, input),
  }),
  route('POST /api/phones/:name/hand-back', {
    id: 'handBackPhone',
    summary: 'Give the phone back to the agent',
    takes: requests.handBackRequest,
    gives: done,
    handle: ({ live, params, input }) => live.handBack(params.name, input.note),
  }),
];

const chats = [
  route('GET /api/chats', {
    id: 'listChats',
    summary: 'List the chats',
    gives: json(z.object({ chats: z.array(chatSummaryShape) }), 'Newest first.'),
    handle: ({ live }) => ({ chats: live.chats() }),
  }),
  route('POST /api/chats', {
    id: 'openChat',
    summary: 'Open a chat with a phone',
    takes: requests.chatRequest,
    gives: json(chatShape, 'The new chat.', 201),
    handle: ({ live, input }) => live.openChat(input.phone),
  }),
  route('GET /api/chats/:id', {
    id: 'getChat',
    summary: 'A chat with its tasks',
    gives: json(chatShape, 'The chat.'),
    handle: ({ live, params }) => live.chat(params.id),
  }),
  route('DELETE /api/chats/:id', {
    id: 'deleteChat',
    summary: 'Delete a chat and its pictures',
    gives: done,
    handle: ({ live, params }) => live.deleteChat(params.id),
  }),
  route('GET /api/chats/:id/pictures/:name', {
    id: 'getPicture',
    summary: "A step's picture",
    gives: jpeg,
    handle: ({ live, params }) => live.picture(params.id, params.name),
  }),
  route('GET /api/chats/:id/replay', {
    id: 'replayChat',
    summary: 'The chat in the player',
    gives: page,
    handle: async ({ live, params }) => ({ html: await live.replay(params.id) }),
  }),
  route('POST /api/chats/:id/start-over', {
    id: 'startOver',
    summary: 'Reset the app, as before a test',
    gives: theNewTask,
    handle: ({ live, params }) => live.startOver(params.id),
  }),
  route('POST /api/chats/:id/draft', {
    id: 'draftTest',
    summary: 'See the spec that saving would write',
    takes: requests.saveRequest,
    gives: json(draftShape, 'The draft. Nothing was written.'),
    handle: ({ live, params, input }) => live.draft(params.id, input),
  }),
  route('POST /api/chats/:id/save', {
    id: 'saveTest',
    summary: 'Write the chat as a spec with its flows',
    takes: requests.saveRequest,
    gives: json(savedShape, 'What was written.'),
    handle: ({ live, params, input }) => live.save(params.id, input),
  }),
];

const tasks = [
  route('POST /api/tasks', {
    id: 'startTask',
    summary: 'Give the agent a goal',
    takes: requests.taskRequest,
    limit: requests.TASK_LIMIT,
    gives: theNewTask,
    handle: ({ live, input }) => live.start(input),
  }),
  route('GET /api/tasks/:id', {
    id: 'getTask',
    summary: 'A task, at once or after a wait',
    takes: requests.waitQuery,
    gives: theTask,
    handle: ({ live, params, input, signal }) => awaitTask(live, params.id, { seconds: input.wait ?? 0, signal }),
  }),
  route('GET /api/tasks/:id/events', {
    id: 'followTask',
    summary: 'Follow a task until it ends',
    gives: stream,
    handle: ({ live, params, signal }) => followTask(live, live.task(params.id), signal),
  }),
  route('POST /api/tasks/:id/steer', {
    id: 'steerTask',
    summary: 'Send a message, which the agent reads at its next step',
    takes: requests.steerRequest,
    gives: theTask,
    handle: ({ live, params, input }) => live.steer(params.id, input.text),
  }),
  route('POST /api/tasks/:id/answer', {
    id: 'answerTask',
    summary: 'Answer a card',
    takes: requests.answerRequest,
    gives: theTask,
    handle: ({ live, params, input }) => live.answer(params.id, input.answer, input.card),
  }),
  route('POST /api/tasks/:id/approve', {
    id: 'approveTask',
    summary: 'Allow or refuse a risky step',
    takes: requests.approveRequest,
    gives: theTask,
    handle: ({ live, params, input }) => live.answer(params.id, { approved: input.approved }, input.card),
  }),
  route('POST /api/tasks/:id/cancel', {
    id: 'cancelTask',
    summary: 'Stop a task',
    gives: theTask,
    handle: ({ live, params }) => live.cancel(params.id),
  }),
];

export const ROUTES: HttpRoute[] = [...general, ...phones, ...chats, ...tasks];
