// The half that Appium loads. It holds each request to the real driver's tables, and passes it on to the rack.
import { BaseDriver, errors } from 'appium/driver.js';
import { callRack } from '../rack/client.js';

/** Capabilities that no driver's table lists, but that the server itself takes or the protocol defines. */
const ALSO_KNOWN = ['browserName', 'browserVersion', 'timeouts', 'acceptInsecureCerts', 'unhandledPromptBehavior'];

async function call(method, ...args) {
  if (!process.env.PHONE_RACK) throw new Error('PHONE_RACK is not set. Start Appium with the `env` of startPhones().');
  try {
    return (await callRack(process.env.PHONE_RACK, method, args)) ?? null;
  } catch (error) {
    throw new (errors[error.name] ?? errors.UnknownError)(error.message);
  }
}

function refuseUnknown(names, known, what) {
  const unknown = names.filter((name) => !known.includes(name));
  if (unknown.length > 0)
    throw new errors.InvalidArgumentError(`The real driver has no ${what} '${unknown.join("', '")}'`);
}

/** A driver class with the tables of `Real`, that answers `commands` and the `mobile:` methods. */
export function simulate(Real, { platform, commands }) {
  const { desiredCapConstraints } = new Real({});

  class SimulatedDriver extends BaseDriver {
    static executeMethodMap = Real.executeMethodMap;
    static newMethodMap = Real.newMethodMap;
    desiredCapConstraints = desiredCapConstraints;

    async createSession(...args) {
      const [id, capabilities] = await super.createSession(...args);
      try {
        // A name with a colon is a vendor's, such as a grid's options.
        const names = Object.keys(capabilities).filter((name) => !name.includes(':'));
        refuseUnknown(names, [...Object.keys(this._desiredCapConstraints), ...ALSO_KNOWN], 'capability');
        return [id, { ...capabilities, ...(await call('createSession', id, platform, capabilities)) }];
      } catch (error) {
        await super.deleteSession();
        throw new errors.SessionNotCreatedError(error.message);
      }
    }

    async deleteSession() {
      const id = this.sessionId;
      await super.deleteSession();
      await call('deleteSession', id);
    }

    async execute(script, args) {
      const name = script.replace(/^mobile:\s*/, 'mobile: ');
      const method = Real.executeMethodMap[name];
      // The base class has the real words for a method that does not exist.
      if (!method) return this.executeMethod(name, args);
      const [parameters = {}] = [args ?? []].flat();
      const { required = [], optional = [] } = method.params ?? {};
      refuseUnknown(Object.keys(parameters), [...required, ...optional], `parameter of '${name}' called`);
      const missing = required.filter((parameter) => (parameters[parameter] ?? null) === null);
      if (missing.length > 0)
        throw new errors.InvalidArgumentError(
          `The following required parameter is missing: ${JSON.stringify(missing)}`,
        );
      return call('run', this.sessionId, name, [parameters]);
    }
  }

  for (const command of commands) {
    SimulatedDriver.prototype[command] = function (...args) {
      // The server ends the arguments with the session's id.
      return call(
        'run',
        this.sessionId,
        command,
        args.filter((argument) => argument !== this.sessionId),
      );
    };
  }
  return SimulatedDriver;
}
