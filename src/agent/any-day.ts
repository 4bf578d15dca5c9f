import type { Action } from '../core/actions.js';
import { writeDay } from '../core/moment.js';
import { dateVars } from '../core/vars.js';
import { calendarsOn, cellOf } from '../screen/pickers/calendar.js';
import { wheelsOn } from '../screen/pickers/wheels.js';
import type { Place } from '../screen/pin.js';
import type { Element } from '../screen/screen.js';
import { localeOf } from '../screen/values/relative.js';

/** The model's action in the form that serves another date too, where it points at what only today's screen has. */
export function forAnyDay(action: Action<Element>, { screen, wording }: Place): Action<Element> {
  const { on } = action;
  const mayPickDay = action.do === 'tap' && dateVars(wording).length > 0;
  if (!on || on.role === 'field' || !(mayPickDay || action.do === 'setDate')) return action;
  const locale = localeOf(wording);
  const calendars = calendarsOn(screen, locale);
  if (action.do === 'setDate') {
    const isOnlyOne = calendars.length <= 1 && wheelsOn(screen, locale).length <= 1;
    return isOnlyOne ? { ...action, on: undefined } : action;
  }
  const day = calendars.length === 1 ? cellOf(on, calendars)?.day : undefined;
  const name = dateVars(wording).find((each) => day && wording.vars[each] === writeDay(day));
  return name ? { do: 'setDate', value: `{{${name}}}` } : action;
}
