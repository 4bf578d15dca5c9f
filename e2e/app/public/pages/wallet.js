import { wallet } from '../data/wallet.js';
import { codeBoxes, keypad } from '../ui/codes.js';
import { find } from '../ui/dom.js';
import { formatPrice } from '../ui/format.js';
import { create, html, render } from '../ui/html.js';
import { header } from '../ui/parts.js';

const TOP_UP = 2000;

/**
 * Whether the server gave out this one-time code, which it then forgets.
 * @param {string} code
 */
async function redeem(code) {
  const response = await fetch(`/codes/${code}`, { method: 'DELETE' });
  return (await response.text()) === 'true';
}

/** @param {number} balance */
function overview(balance) {
  return html`
    <dl class="panel summary">
      <div>
        <dt>Account number</dt>
        <dd>${wallet.accountNumber}</dd>
      </div>
      <div class="total">
        <dt>Balance</dt>
        <dd data-testid="balance">${formatPrice(balance)}</dd>
      </div>
    </dl>
    <p class="news" role="status">${balance > wallet.balance && 'Your wallet was topped up'}</p>
    <ion-button class="ion-margin" data-testid="top-up" expand="block">Top up ${formatPrice(TOP_UP)}</ion-button>
  `;
}

export function walletPage() {
  const page = create('div', html`${header('Wallet')}<ion-content class="grouped wallet"></ion-content>`);
  const content = find(page, 'ion-content');
  let { balance } = wallet;

  /** @param {{ title: string, refusal: string, code: string, input: typeof keypad, onRight: () => void }} challenge */
  function ask({ title, refusal, code, input, onRight }) {
    render(
      content,
      html`<h2>${title}</h2>
        <div class="problem"></div>`,
    );
    const problem = find(content, 'div', '.problem');
    /** @param {string} given */
    const check = async (given) => {
      if (given === code || (input === codeBoxes && (await redeem(given)))) onRight();
      else render(problem, html`<p role="alert">${refusal}</p>`);
    };
    problem.before(input(code.length, (given) => void check(given)));
  }

  function topUp() {
    balance += TOP_UP;
    show();
  }

  function show() {
    render(content, overview(balance));
    find(content, 'ion-button').addEventListener('click', () =>
      ask({
        title: 'Enter the code we sent you',
        refusal: 'Wrong code',
        code: wallet.code,
        input: codeBoxes,
        onRight: topUp,
      }),
    );
  }

  ask({ title: 'Enter your PIN', refusal: 'Wrong PIN', code: wallet.pin, input: keypad, onRight: show });
  return page;
}
