// Pages that take a code. Whatever gives a digit away is green, and the heading is blue.
const HEAD = `<style>h1 { color: #00f } #pad { display: grid; grid-template-columns: repeat(3, 80px); gap: 8px }
#pad button { height: 50px } #pad [aria-selected], #shown { background: #0f0 }
#row { display: flex; gap: 4px } #row input { box-sizing: border-box; width: 44px; height: 44px }</style>`;
const LETTERS = ['+', '', 'ABC', 'DEF', 'GHI', 'JKL', 'MNO', 'PQRS', 'TUV', 'WXYZ'];

/**
 * A keypad that stays on the screen, keeps its last key lit, and takes a quick second tap on a key for a bounce.
 * `drops` is the tap that it loses, and `readout` how it shows what it has: 'dots', 'digits' or 'none'.
 */
export function keypadPage({
  pin,
  shuffles = false,
  numerals = '0123456789',
  lacks = -1,
  drops = 0,
  readout = 'dots',
}) {
  const keys = LETTERS.map((letters, digit) => [digit, `${numerals[digit]} ${letters}`]).filter(
    ([digit]) => digit !== lacks,
  );
  return `${HEAD}<h1>Enter your PIN</h1><p style="height: 20px"><span id="${readout === 'digits' ? 'shown' : 'dots'}"></span></p>
<div id="pad"></div><p id="out"></p>
<script>{
  const keys = ${JSON.stringify(keys)};
  let [entered, last, lastAt] = ['', undefined, 0];
  window.taps = 0;
  const press = (digit) => {
    if (++taps === ${drops} || (digit === last && Date.now() - lastAt < 300)) return;
    [entered, last, lastAt] = [entered + digit, digit, Date.now()];
    document.querySelector('span').textContent = { dots: '•'.repeat(entered.length), digits: entered, none: '' }.${readout};
    if (entered.length === ${pin.length}) out.textContent = entered === '${pin}' ? 'Unlocked' : 'Wrong';
    draw();
  };
  const draw = () => {
    if (${shuffles}) keys.sort(() => Math.random() - 0.5);
    pad.replaceChildren(...keys.map(([digit, label]) => Object.assign(document.createElement('button'), {
      textContent: label, onclick: () => press(digit), ariaSelected: digit === last ? 'true' : null,
    })));
  };
  draw();
}</script>`;
}

/** Boxes that move on, and submit themselves whenever all are full. */
export function boxesPage({ code, old = '' }) {
  const boxes = Array.from(
    code,
    (_, at) => `<input aria-label="Digit ${at + 1}" maxlength="1" value="${old[at] ?? ''}">`,
  );
  return `${HEAD}<h1>Enter the code</h1><div id="row">${boxes.join(' ')}</div><p id="out"></p>
<script>{
  let tries = 0;
  row.oninput = ({ target }) => {
    const given = [...row.children].map(({ value }) => value).join('');
    if (target.value) target.nextElementSibling?.focus();
    if (given.length < ${code.length}) return;
    out.textContent = ++tries === 1 && given === '${code}' ? 'Accepted at the first try' : 'Wrong';
    row.remove();
  };
}</script>`;
}
