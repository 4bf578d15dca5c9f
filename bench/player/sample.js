// A long run, as heavy as a real one: every step has a picture and a screen text of its own.
import sharp from 'sharp';

const { playerCopyOf } = await import(new URL('../../dist/reporter/print.js', import.meta.url).href);

const SIZE = { width: 390, height: 844 };
const STEPS_IN_A_GOAL = 10;
const WORDS = 'Blue Mug Kettle Plate Walnut Tray Steel Spoon Linen Towel Glass Jar Copper Pan'.split(' ');

/** @param {number} step */
function productsAt(step) {
  return Array.from({ length: 9 }, (_, row) => ({
    name: [3, 5, 11].map((stride) => WORDS[(step * stride + row * (stride + 1)) % WORDS.length]).join(' '),
    price: `$${step + row}.${10 + ((step * row) % 90)}`,
    y: 70 + row * 86,
  }));
}

/**
 * A list of products, with noise in place of their photographs, at the weight that a report gives it.
 * @param {number} step
 */
async function pictureAt(step) {
  const rows = productsAt(step).map(
    ({ name, price, y }) =>
      `<rect x="12" y="${y}" width="70" height="70" filter="url(#photo)"/><text x="96" y="${y + 20}">${name}</text>` +
      `<text x="96" y="${y + 42}" font-size="12" fill="#667">In stock, ships in ${step} days</text>` +
      `<text x="96" y="${y + 64}">${price}</text><rect x="310" y="${y + 18}" width="68" height="36" rx="8" fill="#26c"/>`,
  );
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${SIZE.width}" height="${SIZE.height}" font-family="sans-serif" font-size="16">` +
    `<filter id="photo"><feTurbulence baseFrequency=".2" seed="${step}"/></filter>` +
    `<rect width="100%" height="100%" fill="#fff"/><text x="12" y="40" font-size="24">Page ${step}</text>${rows.join('')}</svg>`;
  const jpeg = await sharp(Buffer.from(svg)).jpeg({ quality: 75 }).toBuffer();
  return playerCopyOf({ jpeg, blanks: [] });
}

/** @param {number} step */
function stepAt(step) {
  const products = productsAt(step);
  const screen = products.map(({ name, price }, ref) => `${ref} item "${name}"\n  text "${price}"\n  button "Add"`);
  return {
    title: `Tap button "Add" in "${products[0]?.name}"`,
    action: 'tap',
    source: 'model',
    thought: 'The product is in view, so I add it to the cart.',
    effect: `text "Cart (${step + 1})" appeared`,
    picture: String(step),
    size: SIZE,
    marks: { boxes: [{ x: 310, y: 88, width: 68, height: 36 }], path: [{ x: 344, y: 106 }] },
    thinking: { calls: 1, inputTokens: 1200, outputTokens: 60, cost: 0.002, duration: 900, screen: screen.join('\n') },
    start: step * 1500 + 900,
    duration: 600,
  };
}

/** @param {number} steps */
function usageOf(steps) {
  return { calls: steps, inputTokens: 1200 * steps, outputTokens: 60 * steps, cost: 0.002 * steps, steps };
}

/**
 * It fails at its end, so that the player has to open on the last of its steps.
 * @param {number} length In steps.
 */
export async function sampleRun(length) {
  const steps = Array.from({ length }, (_, step) => stepAt(step));
  const goals = Array.from({ length: Math.ceil(length / STEPS_IN_A_GOAL) }, (_, at) => {
    const own = steps.slice(at * STEPS_IN_A_GOAL, (at + 1) * STEPS_IN_A_GOAL);
    const about = { goal: `Add the products of shelf ${at + 1}`, kind: 'run', status: 'passed', source: 'model' };
    const times = { start: at * STEPS_IN_A_GOAL * 1500, duration: own.length * 1500, modelTime: own.length * 900 };
    return { ...about, ...times, steps: own, findings: [], heals: [], notes: [], usage: usageOf(own.length) };
  });
  const jpegs = await Promise.all(steps.map((_, step) => pictureAt(step)));
  return {
    title: 'fills the cart',
    record: { version: 1, usage: usageOf(length), limits: { steps: 400, dollars: 1 }, goals },
    pictures: new Map(jpegs.map((jpeg, step) => [String(step), jpeg])),
    outcome: { status: 'failed', error: 'The cart is one product short.' },
  };
}
