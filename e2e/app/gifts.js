// The one part of the shop that lives on its server, since a gift goes from one phone to another.
import { randomInt } from 'node:crypto';

/** @import { IncomingMessage, ServerResponse } from 'node:http' */

const CENTS = 1000;

/** @type {Map<string, { isUsed: boolean }>} */
const gifts = new Map();

function issue() {
  let code;
  do code = `GIFT-${randomInt(10_000_000, 100_000_000)}`;
  while (gifts.has(code));
  gifts.set(code, { isUsed: false });
  return { status: 201, code, amount: CENTS };
}

/** @param {string} code */
function redeem(code) {
  const gift = gifts.get(code.trim().toUpperCase());
  if (!gift) return { status: 404, refusal: 'There is no such code' };
  if (gift.isUsed) return { status: 409, refusal: 'This code has already been used' };
  gift.isUsed = true;
  return { status: 200, amount: CENTS };
}

/**
 * `POST /api/gifts` makes a code, and `POST /api/gifts?redeem=CODE` uses it up.
 * @param {IncomingMessage} request
 * @param {ServerResponse} response
 */
export function serveGifts(request, response) {
  const code = new URLSearchParams(request.url?.split('?')[1]).get('redeem');
  const { status, ...answer } = code === null ? issue() : redeem(code);
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
}
