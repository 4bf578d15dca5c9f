import { escapeRegExp } from '../../core/text.js';
import { flatten } from '../../screen/screen.js';
import type { Signs } from '../native/phone.js';
import type { Remote } from '../native/remote.js';

/** Permission prompts, share sheets, the shade, keyboards, and the pickers for files, photos and passwords. */
const OVERLAYS =
  /^android$|\.(permissioncontroller|packageinstaller|intentresolver|systemui|credentialmanager|photopicker|documentsui)$|\.inputmethod\.|\.providers\.media\.module$|^com\.google\.android\.gms$/;

/** The driver's server logs every request under this tag, and so all that is typed. */
const SERVER_LINE = /\b[VDIWEF][ /]appium\s*[:(]/;

export function androidSigns(remote: Remote, appId: string): Signs {
  const id = escapeRegExp(appId);
  const crash = new RegExp(`Process: ${id}, PID|>>> ${id} <<<`);
  const hang = new RegExp(`ANR in ${id}(\\s|$)`);
  const stop = new RegExp(`Force stopping ${id} |Killing \\d+:${id}/.*(permission|remove task)`);
  const start = new RegExp(`Start proc \\d+:${id}/`);
  return {
    isOverlay: ({ app }) => OVERLAYS.test(app ?? ''),

    faultOn({ app, nodes }) {
      if (app !== 'android') return undefined;
      const ids = flatten(nodes).map((node) => node.id ?? '');
      if (ids.some((each) => each.endsWith('aerr_wait'))) return 'stopped responding';
      return ids.some((each) => /aerr_(close|restart)$/.test(each)) ? 'crashed' : undefined;
    },

    faultIn: () => undefined,

    log: async () => (await remote.log('logcat')).filter((line) => !SERVER_LINE.test(line)),

    faultAt(line) {
      if (crash.test(line)) return 'crashed';
      return hang.test(line) ? 'stopped responding' : undefined;
    },

    wasStopped: (log) => stop.test(log.findLast((line) => stop.test(line) || start.test(line)) ?? ''),
  };
}
