import { calendar } from '../ui/calendar.js';
import { find } from '../ui/dom.js';
import { formatDate } from '../ui/format.js';
import { create, html } from '../ui/html.js';
import { header } from '../ui/parts.js';

export function deliveryPage() {
  const page = create(
    'div',
    html`
      ${header('Delivery day')}
      <ion-content class="grouped delivery">
        <p data-testid="booking">No delivery is booked</p>
        <ion-button class="ion-margin" data-testid="book" expand="block">Book delivery</ion-button>
      </ion-content>
    `,
  );
  const booking = find(page, 'p');
  const now = new Date();
  /** @type {Date | undefined} */
  let day;

  const tomorrow = new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1);
  booking.before(calendar({ earliest: tomorrow, onPick: (picked) => (day = picked) }));
  find(page, 'ion-button', '[data-testid=book]').addEventListener('click', () => {
    booking.textContent = day ? `Your delivery is booked for ${formatDate(day.toISOString())}` : 'Choose a day first';
  });
  return page;
}
