import { signIn } from '../shop/api.js';
import { find, whileBusy } from '../ui/dom.js';
import { create, html, render } from '../ui/html.js';
import { t } from '../ui/language.js';

const template = html`
  <ion-content class="grouped">
    <div class="notice">
      <ion-icon name="storefront" aria-hidden="true"></ion-icon>
      <h1>Corner Shop</h1>
      <p>${t('Good things for kitchen and home')}</p>
    </div>
    <form novalidate>
      <ion-list inset>
        <ion-item>
          <ion-input
            name="email"
            data-testid="email"
            type="email"
            label="${t('Email')}"
            label-placement="stacked"
            autocomplete="username"
            placeholder="you@example.com"
          ></ion-input>
        </ion-item>
        <ion-item>
          <ion-input
            name="password"
            data-testid="password"
            type="password"
            label="${t('Password')}"
            label-placement="stacked"
            autocomplete="current-password"
            placeholder="${t('Your password')}"
          ></ion-input>
        </ion-item>
      </ion-list>
      <div class="problem"></div>
      <ion-button class="ion-margin" type="submit" data-testid="sign-in" expand="block">${t('Sign in')}</ion-button>
    </form>
  </ion-content>
`;

export function signInPage() {
  const page = create('div', template);
  const problem = find(page, 'div', '.problem');
  const button = find(page, 'ion-button');

  async function submit() {
    const email = String(find(page, 'ion-input', '[name=email]').value ?? '');
    const password = String(find(page, 'ion-input', '[name=password]').value ?? '');
    problem.replaceChildren();
    const accepted = await whileBusy(button, () => signIn(email, password));
    if (!accepted) render(problem, html`<p role="alert">${t('Wrong email or password')}</p>`);
  }

  find(page, 'form').addEventListener('submit', (event) => {
    event.preventDefault();
    if (!button.disabled) void submit();
  });
  return page;
}
