// Two ways to enter a code. Each hands it over once it is complete, and starts again.
import { find } from './dom.js';
import { create, html, render } from './html.js';

function shuffledDigits() {
  const drawn = Array.from({ length: 10 }, (_, digit) => ({ digit, lot: Math.random() }));
  return drawn.sort((a, b) => a.lot - b.lot).map(({ digit }) => digit);
}

/**
 * Its keys are in a new order each time, as a bank's often are.
 * @param {number} length
 * @param {(code: string) => void} onComplete
 */
export function keypad(length, onComplete) {
  const keys = shuffledDigits().map((digit) => html`<button type="button" value="${digit}">${digit}</button>`);
  const pad = create(
    'div',
    html`
      <div class="progress"></div>
      <div class="keypad">${keys}<button type="button" class="erase">Clear</button></div>
    `,
  );
  let entered = '';

  /** @param {string} digits */
  function set(digits) {
    entered = digits;
    const dots = Array.from({ length }, (_, at) => html`<i class="${at < digits.length && 'filled'}"></i>`);
    const label = `${digits.length} of ${length} digits entered`;
    render(find(pad, 'div', '.progress'), html`<div class="dots" role="img" aria-label="${label}">${dots}</div>`);
  }

  for (const key of pad.querySelectorAll('button')) {
    key.addEventListener('click', () => {
      const digits = key.value ? entered + key.value : '';
      set(digits.length < length ? digits : '');
      if (digits.length === length) onComplete(digits);
    });
  }
  set('');
  return pad;
}

/**
 * @param {number} length
 * @param {(code: string) => void} onComplete
 */
export function codeBoxes(length, onComplete) {
  const box = (/** @type {number} */ place) =>
    html`<input aria-label="Digit ${place}" inputmode="numeric" maxlength="1" />`;
  const row = create('div', html`${Array.from({ length }, (_, at) => box(at + 1))}`);
  row.className = 'code-boxes';
  const boxes = [...row.querySelectorAll('input')];
  row.addEventListener('input', () => {
    const empty = boxes.find(({ value }) => !value);
    if (empty) return empty.focus();
    const code = boxes.map(({ value }) => value).join('');
    for (const each of boxes) each.value = '';
    onComplete(code);
  });
  return row;
}
