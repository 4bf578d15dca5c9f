import type { Browser } from 'webdriverio';
import { DeviceError } from '../../core/errors.js';
import { isRecord } from '../../core/json.js';
import type { AppReset } from '../../core/settings.js';
import { quote } from '../../core/text.js';
import type { ScreenNode, ScreenSource } from '../../screen/screen.js';
import type { Device } from '../device.js';

const APP_ID = /^[\w-]+(\.[\w-]+)+$/;
/** Besides any GET, the routes that only look or launch. */
const FINDS = /\/elements?$/;
const LOOKS = /\/(log|appium\/device\/(activate_app|app_state|app_installed|is_locked))$/;
const SCRIPTS =
  /^mobile:\s*(activateApp|queryAppState|activeAppInfo|source|screenshots|viewport\w+|\w+Info|is[A-Z]\w+|(get|list)[A-Z]\w+)$/;

const DEEDS: Partial<Record<string, string>> = {
  doubleTap: 'tap',
  longPress: 'press',
  press: 'press a key',
  choose: 'set a picker',
  slide: 'move a slider',
  attach: 'be given a file',
  back: 'go back',
  home: 'go home',
  setPermissions: 'change permissions',
  setOrientation: 'be turned',
} satisfies Partial<Record<keyof Device, string>>;

interface Command {
  command: string;
  method?: string;
  endpoint?: string;
  body: unknown;
}

export function refusalOn(name: string): (deed: string) => DeviceError {
  return (deed) =>
    new DeviceError(
      `The phone ${quote(name)} is view-only, so it cannot ${deed}. It can be read, and can launch an app.\n\n` +
        'Run this on another phone, or remove viewOnly from its entry in devicePool.',
    );
}

/** The device with all but reading and launching refused. What is not listed here is refused, whatever it is. */
export function viewOnly(device: Device, name: string): Device {
  const refusal = refusalOn(name);
  const refuse = (deed: string) => Promise.reject(refusal(deed));
  guard(device.driver, refusal);
  const allowed: Partial<Device> = {
    driver: device.driver,
    look: async (patience) => withoutScrolling(await device.look(patience)),
    screenshot: () => device.screenshot(),
    isLocked: () => device.isLocked(),
    launch: () => device.launch(),
    open: (address) => (APP_ID.test(address) ? device.open(address) : refuse('open a link')),
    reset: (mode: AppReset) => (mode === 'none' ? device.launch() : refuse('reset the app')),
    hideKeyboard: async () => false,
  };
  return new Proxy(device, {
    get(_, key) {
      if (Object.hasOwn(allowed, key)) return allowed[key as keyof Device];
      const member: unknown = Reflect.get(device, key);
      const isDeed = typeof member === 'function' && !(key in Object.prototype);
      return isDeed ? () => refuse(DEEDS[String(key)] ?? String(key)) : member;
    },
  });
}

/** WebdriverIO announces each request before it sends it, an element's too, and a listener that throws stops it. */
function guard(driver: Browser, refusal: (deed: string) => DeviceError): void {
  driver.on('command', (command: Command) => {
    if (onlyLooks(command)) return;
    const script = field(command, 'script');
    throw refusal(`take the command ${/^mobile:\s*\w+$/.test(script) ? quote(script) : command.command}`);
  });
}

function onlyLooks(command: Command): boolean {
  const { method, endpoint = '' } = command;
  if (method !== 'POST') return method === 'GET';
  // A UiAutomator selector can scroll to what it finds.
  if (FINDS.test(endpoint)) return !field(command, 'value').includes('UiScrollable');
  return LOOKS.test(endpoint) || (endpoint.endsWith('/execute/sync') && SCRIPTS.test(field(command, 'script')));
}

function field({ body }: Command, name: string): string {
  return isRecord(body) && typeof body[name] === 'string' ? body[name] : '';
}

/** Nothing is tempted to scroll, and nothing takes what shows for all that there is. */
function withoutScrolling(source: ScreenSource): ScreenSource {
  let { cut } = source;
  const still = (node: ScreenNode): ScreenNode => {
    if (node.scroll?.more.length) cut ??= 'the phone is view-only, and cannot scroll to the rest';
    return {
      ...node,
      ...(node.scroll && { scroll: { more: [], offset: node.scroll.offset } }),
      ...(node.children && { children: node.children.map(still) }),
    };
  };
  const nodes = source.nodes.map(still);
  return { ...source, nodes, cut };
}
