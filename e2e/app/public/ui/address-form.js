import { countries } from '../data/countries.js';
import { find } from './dom.js';
import { html } from './html.js';

const FILLED = /\S/;

export const textFields = [
  {
    name: 'name',
    label: 'Full name',
    autocomplete: 'name',
    inputmode: 'text',
    valid: FILLED,
    error: 'Enter your full name',
  },
  {
    name: 'street',
    label: 'Street',
    autocomplete: 'address-line1',
    inputmode: 'text',
    valid: FILLED,
    error: 'Enter your street',
  },
  {
    name: 'city',
    label: 'City',
    autocomplete: 'address-level2',
    inputmode: 'text',
    valid: FILLED,
    error: 'Enter your city',
  },
  {
    name: 'postcode',
    label: 'Postcode',
    autocomplete: 'postal-code',
    inputmode: 'numeric',
    valid: /^\d{5}$/,
    error: 'Postcode must be 5 digits',
  },
];

/** @typedef {(typeof textFields)[number]} TextField */

/** @param {TextField} field */
function textInput({ name, label, autocomplete, inputmode, error }) {
  return html`
    <ion-input
      name="${name}"
      data-testid="address-${name}"
      label="${label}"
      label-placement="floating"
      autocomplete="${autocomplete}"
      inputmode="${inputmode}"
      error-text="${error}"
    ></ion-input>
  `;
}

export const addressFields = html`
  <div class="panel address">
    ${textFields.map(textInput)}
    <ion-select label="Country" data-testid="address-country" value="United States">
      ${countries.map((country) => html`<ion-select-option value="${country}">${country}</ion-select-option>`)}
    </ion-select>
  </div>
`;

/**
 * Shows a field's error once it has been left, and clears it as soon as it is put right.
 * @param {HTMLFormElement} form
 * @param {TextField} field
 */
function bindField(form, { name, valid }) {
  const input = find(form, 'ion-input', `[name=${name}]`);
  const value = () => String(input.value ?? '').trim();

  function check() {
    const isValid = valid.test(value());
    input.classList.add('ion-touched');
    input.classList.toggle('ion-invalid', !isValid);
    return isValid;
  }

  input.addEventListener('ionBlur', check);
  input.addEventListener('ionInput', () => input.classList.contains('ion-invalid') && check());
  return { name, input, value, check };
}

/**
 * @param {HTMLFormElement} form One that holds `addressFields`.
 * @returns {() => Record<string, string> | undefined} Reads the text fields, or shows what is wrong with them.
 */
export function bindAddress(form) {
  const fields = textFields.map((field) => bindField(form, field));
  return () => {
    const [firstWrong] = fields.filter((field) => !field.check());
    if (!firstWrong) return Object.fromEntries(fields.map(({ name, value }) => [name, value()]));
    firstWrong.input.scrollIntoView({ behavior: 'smooth', block: 'center' });
    return undefined;
  };
}
