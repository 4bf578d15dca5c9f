import { find } from '../ui/dom.js';
import { create, html } from '../ui/html.js';
import { header } from '../ui/parts.js';

export function supportPage() {
  const page = create(
    'div',
    html`
      ${header('Support')}
      <ion-content class="grouped">
        <p class="ion-margin" data-testid="attachment">Send us your receipt, and we will look into your order.</p>
        <input type="file" accept="image/*,.txt" hidden />
        <ion-button class="ion-margin" data-testid="attach" expand="block" fill="outline">Attach a file</ion-button>
        <ion-button class="ion-margin" data-testid="send" expand="block" disabled>Send to support</ion-button>
      </ion-content>
    `,
  );
  const [status, input] = [find(page, 'p'), find(page, 'input')];
  const send = find(page, 'ion-button', '[data-testid=send]');

  find(page, 'ion-button', '[data-testid=attach]').addEventListener('click', () => input.click());
  input.addEventListener('change', () => {
    const file = input.files?.[0];
    if (!file) return;
    status.textContent = file.size ? `Attached: ${file.name}` : `${file.name} is empty`;
    send.disabled = !file.size;
  });
  send.addEventListener('click', () => {
    status.textContent = `Thank you. We have received ${input.files?.[0]?.name}`;
    send.disabled = true;
  });
  return page;
}
