import { z } from 'zod/v4';
import { DIRECTIONS } from './geometry.js';
import { KEYS } from './keys.js';

/** An option of a goal without which an action is of no use. */
export type Need = 'files' | 'tools';

/**
 * An action is declared once. Its line in the prompt, its part of the answer schema, its syntax in a flow and its
 * title in a report all come from here.
 */
export interface Declaration {
  /** For the model, where the name does not say it all. */
  help?: string;
  /** For people. Each `{slot}` is an element or a parameter. */
  title: string;
  /** The element that it acts on. */
  on?: 'required' | 'optional';
  /** What the title calls an optional element that is left out, if not "the screen". */
  implied?: string;
  /** Whether it takes a second element. */
  to?: true;
  params: Record<string, z.ZodType>;
  /**
   * - `sets`: it gives a control a value, so doing it again is harmless.
   * - `looks`: flows leave it out.
   * - `asks`: it does not touch the app.
   */
  nature?: 'sets' | 'looks' | 'asks';
  /** Only the model of a goal that has this is told of it. */
  needs?: Need;
}

export type Json = z.core.util.JSONType;
/** What a tool is called with. Each text in it may hold `{{vars}}`. */
export type Arguments = Record<string, Json>;

const direction = z.enum(DIRECTIONS);

const DECLARED = {
  tap: { title: 'Tap {on}', on: 'required', params: {} },
  doubleTap: { title: 'Double-tap {on}', on: 'required', params: {} },
  longPress: { title: 'Long-press {on}', on: 'required', params: {} },
  clear: { title: 'Clear {on}', on: 'required', params: {}, nature: 'sets' },
  type: {
    help: 'focuses a field and replaces its text',
    title: 'Type {text} into {on}',
    on: 'required',
    params: { text: z.string() },
    nature: 'sets',
  },
  choose: {
    help: 'opens a picker and picks the option with this text; if it then waits for OK, tap that next',
    title: 'Choose {option} in {on}',
    on: 'required',
    params: { option: z.string() },
    nature: 'sets',
  },
  slide: {
    help: 'sets a slider to a number',
    title: 'Slide {on} to {value}',
    on: 'required',
    params: { value: z.string() },
    nature: 'sets',
  },
  enterCode: {
    help: 'enters a whole PIN or code on the keypad or into the row of boxes; you do not know a secret, so never tap its digits',
    title: 'Enter the code {text}',
    params: { text: z.string() },
  },
  setDate: {
    help: 'sets the calendar or wheels that show (ref null), or a date field, to a {{var}}, 2027-01-31 or 14:30. It pages by itself: never tap days or arrows',
    title: 'Set {on} to {value}',
    on: 'optional',
    implied: 'the picker',
    params: { value: z.string() },
    nature: 'sets',
  },
  attach: {
    help: 'use it in place of a tap on the control that opens the file or photo picker, with the name of one of the goal\'s files (several as "a.png/b.png"). If the system\'s picker then shows, tap the file in it',
    title: 'Attach {file} with {on}',
    on: 'required',
    params: { file: z.string() },
    needs: 'files',
  },
  press: { title: 'Press {key}', params: { key: z.enum(KEYS) } },
  scroll: {
    help: 'shows what lies in that direction; ref null is the main area',
    title: 'Scroll {on} {direction}',
    on: 'optional',
    params: { direction },
    nature: 'looks',
  },
  scrollTo: {
    help: 'scrolls until an element with this text shows',
    title: 'Scroll to {text}',
    params: { text: z.string() },
    nature: 'looks',
  },
  swipe: {
    help: 'moves a finger in that direction over an element, or over the screen',
    title: 'Swipe {direction} on {on}',
    on: 'optional',
    params: { direction },
  },
  drag: { help: 'drags ref onto the element "to"', title: 'Drag {on} to {to}', on: 'required', to: true, params: {} },
  hideKeyboard: { title: 'Hide the keyboard', params: {}, nature: 'looks' },
  back: { title: 'Go back', params: {} },
  home: { title: 'Go to the home screen', params: {} },
  open: {
    help: 'opens a link or an app id that the goal gives; "" reopens the app under test',
    title: 'Open {address}',
    params: { address: z.string() },
  },
  wait: { help: 'waits for the screen to change', title: 'Wait for the screen to change', params: {}, nature: 'looks' },
  tapAt: {
    help: 'taps a point of the picture, only for what has no ref',
    title: 'Tap the point {x}, {y}',
    params: { x: z.number(), y: z.number() },
  },
  call: {
    title: 'Call the tool {tool} with {with}',
    params: { tool: z.string(), with: z.record(z.string(), z.json()).default({}) },
    nature: 'asks',
    needs: 'tools',
  },
} as const satisfies Record<string, Declaration>;

export type ActionName = keyof typeof DECLARED;
export const ACTIONS: Record<ActionName, Declaration> = DECLARED;
export const ACTION_NAMES = Object.keys(DECLARED) as ActionName[];

type Params<Name extends ActionName> = {
  -readonly [Key in keyof (typeof DECLARED)[Name]['params']]: z.output<(typeof DECLARED)[Name]['params'][Key]>;
};

/** `Subject` is how it names an element: by its ref, as a target, or as the element itself. Text may hold `{{vars}}`. */
export type Action<Subject> = {
  [Name in ActionName]: { do: Name; on?: Subject; to?: Subject } & Params<Name>;
}[ActionName];

export type ToolCall = Extract<Action<never>, { do: 'call' }>;

export function subjectsOf<Subject>({ on, to }: Action<Subject>): Subject[] {
  return [on, to].filter((subject) => subject !== undefined);
}

/** The same action, with its elements named in another way. */
export function withSubjects<From, To>(action: Action<From>, convert: (subject: From) => To): Action<To> {
  const { on, to } = action;
  return { ...action, on: on === undefined ? undefined : convert(on), to: to === undefined ? undefined : convert(to) };
}

/** The parameters that are free text, in which a var may stand. */
export function textParams(name: ActionName): string[] {
  const { params } = ACTIONS[name];
  return Object.keys(params).filter((key) => params[key] instanceof z.ZodString);
}

export function paramOf<Subject>(action: Action<Subject>, key: string): unknown {
  return Reflect.get(action, key);
}

export function textsIn(json: Json): string[] {
  if (typeof json === 'string') return [json];
  return typeof json === 'object' && json !== null ? Object.values(json).flatMap(textsIn) : [];
}

/** The same action, with each of its free texts rewritten. */
export function withTexts<Subject>(action: Action<Subject>, rewrite: (text: string) => string): Action<Subject> {
  if (action.do === 'call') {
    const json = JSON.stringify(action.with, (_, value: Json) => (typeof value === 'string' ? rewrite(value) : value));
    return { ...action, with: JSON.parse(json) as Arguments };
  }
  const texts = textParams(action.do).map((key) => [key, rewrite(String(paramOf(action, key)))]);
  return { ...action, ...Object.fromEntries(texts) };
}

export function describeAction(action: Action<string>): string {
  if (action.do === 'open' && action.address === '') return 'Open the app';
  if (action.do === 'call' && Object.keys(action.with).length === 0)
    return `Call the tool ${JSON.stringify(action.tool)}`;
  return ACTIONS[action.do].title.replace(/\{(\w+)\}/g, (_, slot: string) => {
    const value = paramOf(action, slot);
    if (value === undefined) return ACTIONS[action.do].implied ?? 'the screen';
    return typeof value === 'string' && !textParams(action.do).includes(slot) ? value : JSON.stringify(value);
  });
}
