import type { Capabilities } from '../appium/capabilities.js';

export interface Label {
  name: string;
  build: string;
}

export interface TestOutcome {
  passed: boolean;
  reason: string;
}

/** A cloud that lends phones. */
export interface Vendor {
  title: string;
  domain: string;
  /** The capability that holds its own options. */
  optionsKey: string;
  /** The environment variables that its own tools read. */
  variables: { user: string; key: string; build: string };
  /** A session is idle while a model thinks, so `idleTimeout`, in seconds, is raised. */
  options: Capabilities;
  /** For native apps. Without a version, some phones get Appium 1, which lacks most `mobile:` commands. */
  nativeOptions: Capabilities;
  label(label: Label): Capabilities;
  /** The script that marks a session. */
  mark(outcome: TestOutcome): string;
  upload: { url: string; form: (file: string) => string; reference: string };
}

const statusOf = ({ passed }: TestOutcome) => (passed ? 'passed' : 'failed');

export const VENDORS: Vendor[] = [
  {
    title: 'BrowserStack',
    domain: 'browserstack.com',
    optionsKey: 'bstack:options',
    variables: { user: 'BROWSERSTACK_USERNAME', key: 'BROWSERSTACK_ACCESS_KEY', build: 'BROWSERSTACK_BUILD_NAME' },
    options: { idleTimeout: 300 },
    nativeOptions: { appiumVersion: '2.12.1' },
    label: ({ name, build }) => ({ sessionName: name, buildName: build }),
    mark: (outcome) => {
      const call = { action: 'setSessionStatus', arguments: { status: statusOf(outcome), reason: outcome.reason } };
      return `browserstack_executor: ${JSON.stringify(call)}`;
    },
    upload: {
      url: 'https://api-cloud.browserstack.com/app-automate/upload',
      form: (file) => `-F "file=@${file}"`,
      reference: 'bs://…',
    },
  },
  {
    title: 'Sauce Labs',
    domain: 'saucelabs.com',
    optionsKey: 'sauce:options',
    variables: { user: 'SAUCE_USERNAME', key: 'SAUCE_ACCESS_KEY', build: 'SAUCE_BUILD_NAME' },
    options: { idleTimeout: 300 },
    nativeOptions: { appiumVersion: 'latest' },
    label: ({ name, build }) => ({ name, build }),
    mark: ({ passed }) => `sauce:job-result=${passed}`,
    upload: {
      url: 'https://api.us-west-1.saucelabs.com/v1/storage/upload',
      form: (file) => `-F "payload=@${file}" -F "name=${file.split(/[\\/]/).at(-1)}"`,
      reference: 'storage:filename=…',
    },
  },
  {
    title: 'LambdaTest',
    domain: 'lambdatest.com',
    optionsKey: 'LT:Options',
    variables: { user: 'LT_USERNAME', key: 'LT_ACCESS_KEY', build: 'LT_BUILD_NAME' },
    options: { idleTimeout: 300, w3c: true },
    nativeOptions: { appiumVersion: '2.12.1', isRealMobile: true },
    label: ({ name, build }) => ({ name, build }),
    mark: (outcome) => `lambda-status=${statusOf(outcome)}`,
    upload: {
      url: 'https://manual-api.lambdatest.com/app/upload/realDevice',
      form: (file) => `-F "appFile=@${file}" -F "name=app"`,
      reference: 'lt://…',
    },
  },
];

export function vendorAt(hostname: string): Vendor | undefined {
  return VENDORS.find(({ domain }) => `.${hostname}`.endsWith(`.${domain}`));
}

/** The vendor's options key as the user spells it: LambdaTest's own samples have both LT:Options and lt:options. */
export function optionsKeyIn(capabilities: Capabilities, { optionsKey }: Vendor): string | undefined {
  return Object.keys(capabilities).find((key) => key.toLowerCase() === optionsKey.toLowerCase());
}
