import { find } from './dom.js';
import { create, html, render } from './html.js';

const monthTitle = new Intl.DateTimeFormat('en-US', { month: 'long', year: 'numeric' });
const dayLabel = new Intl.DateTimeFormat('en-US', { weekday: 'long', month: 'long', day: 'numeric' });

/**
 * @param {Date} month
 * @param {number} offset
 */
const firstOf = (month, offset = 0) => new Date(month.getFullYear(), month.getMonth() + offset, 1);

/**
 * A month of days with arrows, as Material and UIKit have it. Days before `earliest` are disabled.
 * @param {{ earliest: Date, onPick: (day: Date) => void }} options
 */
export function calendar({ earliest, onPick }) {
  const element = create(
    'div',
    html`
      <div class="month">
        <span></span>
        <button class="previous" aria-label="Previous month">
          <ion-icon name="chevron-back" aria-hidden="true"></ion-icon>
        </button>
        <button class="next" aria-label="Next month">
          <ion-icon name="chevron-forward" aria-hidden="true"></ion-icon>
        </button>
      </div>
      <div class="week" aria-hidden="true">${Array.from('SMTWTFS').map((letter) => html`<span>${letter}</span>`)}</div>
      <div class="days"></div>
    `,
  );
  element.className = 'panel calendar';
  const grid = find(element, 'div', '.days');
  let month = firstOf(earliest);
  /** @type {Date | undefined} */
  let picked;

  /** @param {Date} day */
  function cell(day) {
    const button = document.createElement('button');
    button.textContent = String(day.getDate());
    button.ariaLabel = dayLabel.format(day);
    button.ariaPressed = String(day.getTime() === picked?.getTime());
    button.disabled = day < earliest;
    button.style.gridColumn = String(day.getDay() + 1);
    button.addEventListener('click', () => {
      picked = day;
      show(month);
      onPick(day);
    });
    return button;
  }

  /** @param {Date} first */
  function show(first) {
    month = first;
    const [year, index] = [first.getFullYear(), first.getMonth()];
    const length = new Date(year, index + 1, 0).getDate();
    render(find(element, 'span'), html`${monthTitle.format(first)}`);
    find(element, 'button', '.previous').disabled = first <= earliest;
    grid.replaceChildren(...Array.from({ length }, (_, at) => cell(new Date(year, index, at + 1))));
  }

  find(element, 'button', '.previous').addEventListener('click', () => show(firstOf(month, -1)));
  find(element, 'button', '.next').addEventListener('click', () => show(firstOf(month, 1)));
  show(month);
  return element;
}
