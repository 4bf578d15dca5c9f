// What lies between the product and a shared Appium server.

/** @import { Exchange, Place, Reply } from '../trial.js' */

/** By a command's path and the start of its body. @type {[Place, RegExp][]} */
const PLACES = [
  ['touch', /^POST \S+\/actions /],
  ['look', /\/source |readInPage/],
  ['picture', /\/screenshot |Page\.captureScreenshot/],
];

/**
 * @param {{ method: string, path: string, body: string }} command
 * @param {import('../rig.js').Rig} rig
 * @returns {Exchange}
 */
export function deviceExchange({ method, path, body }, { devices, hungSessions }) {
  const session = /^\/session\/([^/]+)\//.exec(path)?.[1];
  /** @returns {Promise<Reply>} */
  const forward = async () => {
    if (session && hungSessions.has(session)) return 'silence';
    try {
      const headers = { 'content-type': 'application/json' };
      const response = await fetch(devices.url + path, { method, headers, ...(body && { body }) });
      return { status: response.status, body: await response.text() };
    } catch {
      return 'reset';
    }
  };
  const place = PLACES.find(([, sign]) => sign.test(`${method} ${path} ${body.slice(0, 200)}`))?.[0];
  return { place, body, session, forward };
}
