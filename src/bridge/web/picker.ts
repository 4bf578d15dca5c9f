import { DeviceError, NoOptionError } from '../../core/errors.js';
import type { Point } from '../../core/geometry.js';
import type { Chrome } from './chrome.js';
import type { ReaderGlobal } from './reader.js';

/** The list of a native select belongs to the browser, where no touch reaches it, so its value is set by script. */
export async function choose(chrome: Chrome, point: Point, option: string): Promise<void> {
  const problem = await chrome.call(chooseInPage, [point, option]);
  if (problem) throw new DeviceError(`Cannot choose "${option}": ${problem}.`);
}

/** A wheel scrolls to the row that is clicked, though that row may be far out of view. */
export async function turn(chrome: Chrome, point: Point, option: string): Promise<void> {
  if (!(await chrome.call(turnInPage, [point, option])))
    throw new NoOptionError(`Cannot choose "${option}": the wheel has no such row, or it is disabled.`);
}

function turnInPage(point: Point, wanted: string): boolean {
  const wheel = (globalThis as ReaderGlobal).__mobileAgent?.elementAt(point);
  const host = (wheel?.getRootNode() as ShadowRoot | undefined)?.host;
  const plain = (text: string) => text.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();
  const rows = [...(wheel?.children ?? []), ...(host?.children ?? [])].flatMap((row) =>
    row instanceof HTMLSlotElement ? row.assignedElements() : [row],
  );
  const row = rows.find(({ textContent }) => plain(textContent) === plain(wanted));
  if (!row || Reflect.get(row, 'disabled') === true) return false;
  ((row.shadowRoot?.querySelector('button, [role=button]') ?? row) as HTMLElement).click();
  return true;
}

function chooseInPage(point: Point, wanted: string): string | undefined {
  const element = (globalThis as ReaderGlobal).__mobileAgent?.elementAt(point);
  if (!element?.isConnected) return 'the picker is gone';
  if (element.localName !== 'select') return 'this picker has to be opened with a tap';
  const select = element as HTMLSelectElement;
  const nameOf = ({ label }: HTMLOptionElement) => label.replace(/\s+/g, ' ').trim();
  const choices = [...select.options].filter((option) => !option.matches(':disabled'));
  if (select.matches(':disabled')) return 'the picker is disabled';
  const choice = choices.find((option) => nameOf(option) === wanted);
  if (!choice) return `the picker offers ${choices.map((option) => `"${nameOf(option)}"`).join(', ')}`;
  select.focus({ preventScroll: true });
  if (choice.selected && select.selectedOptions.length === 1) return undefined;
  select.selectedIndex = choice.index;
  select.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  select.dispatchEvent(new Event('change', { bubbles: true }));
  return undefined;
}
