import { parseSetting, todayIn, type Day, type Setting } from '../../core/moment.js';
import { asciiDigits, quote } from '../../core/text.js';
import { describeElement } from '../../screen/describe.js';
import { calendarsOn } from '../../screen/pickers/calendar.js';
import { wheelsOn } from '../../screen/pickers/wheels.js';
import type { Element, Screen } from '../../screen/screen.js';
import { typedSetting } from '../../screen/values/typed.js';
import type { Operator } from '../operator.js';
import { Refusal, touchable, WAIT } from '../refusal.js';
import { seek } from '../scroll.js';
import { pickDay } from './calendar.js';
import { turnWheels } from './wheels.js';

/** One picker among those of its kind on the screen. */
export interface Picking {
  operator: Operator;
  locale: string;
  today: Day;
  index: number;
}

async function fillField(operator: Operator, field: Element, text: string | undefined): Promise<void> {
  if (!text) throw new Refusal(`${describeElement(field)} takes a ${field.type}, which that value does not give`);
  const place = operator.screen.elements.filter(({ role }) => role === 'field').indexOf(field);
  const fieldOn = ({ elements }: Screen) => {
    const fields = elements.filter(({ role }) => role === 'field');
    const alike = fields.filter(({ name, id }) => name === field.name && id === field.id);
    return alike.length > 1 ? fields[place] : alike[0];
  };
  // A mask may put marks of its own between the numbers.
  const numbers = (value = '') => asciiDigits(value).match(/\d+/g)?.map(Number).join();
  await operator.send((device) => device.type(touchable(field), text));
  await operator.look();
  if (await operator.until((screen) => numbers(fieldOn(screen)?.value) === numbers(text), WAIT)) return;
  throw new Refusal(`The field holds ${quote(fieldOn(operator.screen)?.value ?? '')}, not ${quote(text)}`);
}

/** Which of several pickers is meant: the first that is not wholly before the element. */
function indexOf(ends: number[], on: Element | undefined): number | undefined {
  if (!on && ends.length > 1) throw new Refusal('There are several date pickers. Name the heading of one');
  const index = ends.findIndex((end) => end >= (on?.ref ?? 0));
  return index < 0 ? undefined : index;
}

function pickersFor({ day, time }: Setting, screen: Screen, locale: string) {
  const all = wheelsOn(screen, locale);
  const fitting = all.filter(({ month, date, minute }) => (day && (month ?? date)) || (time && minute));
  return { calendars: day ? calendarsOn(screen, locale) : [], all, fitting };
}

/** Sets a field, a calendar or a line of wheels, and reads the value back. Of a day and a time, it sets what they have. */
export async function setDate(operator: Operator, on: Element | undefined, value: string): Promise<void> {
  const setting = parseSetting(value);
  if (!setting) throw new Refusal(`${quote(value)} is not a Date var, a date as 2027-01-31 or a time as 14:30`);
  const region = await operator.region();
  const { locale } = region;
  const picking = { operator, locale, today: todayIn(region) };
  if (on?.role === 'field') return fillField(operator, on, typedSetting(setting, on, locale));

  const isThere = (screen: Screen) => {
    const { calendars, fitting } = pickersFor(setting, screen, locale);
    return calendars.length + fitting.length > 0;
  };
  const isFound = on
    ? isThere(operator.screen)
    : (await seek(operator, isThere)) || (await operator.until(isThere, WAIT));
  const { calendars, all, fitting } = pickersFor(setting, operator.screen, locale);
  const calendar = indexOf(
    calendars.map(({ cells }) => cells.at(-1)?.element.ref ?? 0),
    on,
  );
  if (setting.day && calendar !== undefined) return pickDay({ ...picking, index: calendar }, setting.day);
  // Where a date and a time have a line each, a day means the first.
  const dated = fitting.filter(({ month, date }) => setting.day && (month ?? date));
  const lines = dated.length ? dated : fitting;
  const ends = lines.map((wheels) => Math.max(...Object.values(wheels).map((wheel) => wheel?.ref ?? 0)));
  const wheels = isFound ? lines[indexOf(ends, on) ?? -1] : undefined;
  if (!wheels) throw new Refusal('No calendar or wheels for that are showing. Open the picker first');
  return turnWheels({ ...picking, index: all.indexOf(wheels) }, setting);
}
