import { find } from './dom.js';
import { create, html } from './html.js';
import { t } from './language.js';

/**
 * A quantity between 1 and `max`. It asks for a change, and shows only what `show` is given.
 * @param {number} max
 * @param {(quantity: number) => void} onChange
 */
export function stepper(max, onChange) {
  const element = create(
    'div',
    html`
      <ion-button class="less" data-testid="decrease" fill="clear" aria-label="${t('Decrease quantity')}">
        <ion-icon slot="icon-only" name="remove" aria-hidden="true"></ion-icon>
      </ion-button>
      <span class="count"></span>
      <ion-button class="more" data-testid="increase" fill="clear" aria-label="${t('Increase quantity')}">
        <ion-icon slot="icon-only" name="add" aria-hidden="true"></ion-icon>
      </ion-button>
    `,
  );
  element.className = 'stepper';
  const less = find(element, 'ion-button', '.less');
  const more = find(element, 'ion-button', '.more');
  let shown = 1;

  /** @param {number} quantity */
  function show(quantity) {
    shown = quantity;
    find(element, 'span', '.count').textContent = String(quantity);
    less.disabled = quantity <= 1;
    more.disabled = quantity >= max;
  }

  // Ionic disables a button a frame late, so a fast second tap can still arrive.
  less.addEventListener('click', () => shown > 1 && onChange(shown - 1));
  more.addEventListener('click', () => shown < max && onChange(shown + 1));
  show(shown);
  return { element, show };
}
