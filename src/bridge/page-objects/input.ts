/** A WebDriver command, as the session announces it. */
export interface Command {
  command: string;
  body?: unknown;
}

const INPUT =
  /^(element(Click|Clear|SendKeys)|performActions|navigateTo|(accept|dismiss)Alert|sendAlertText|\w+KeyCode)$/;
const MOBILE_INPUT =
  /^mobile: *(\w+Gesture|\w*tap\w*|touchAndHold|swipe|drag\w+|type|keys|pressKey|deepLink|\w*alert)$/i;

/** The command's name if it works the app as a user would: a touch, a key or a link. What a script does is not known. */
export function inputIn({ command, body }: Command): string | undefined {
  const script = body instanceof Object && 'script' in body ? String(body.script) : '';
  return MOBILE_INPUT.test(script) ? script : INPUT.test(command) ? command : undefined;
}
