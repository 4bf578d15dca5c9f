// A page source as people really save one.
import { DeviceError } from '../../core/errors.js';
import { shorten } from '../../core/text.js';

/** Some versions of Node decode these bytes of Windows-1252 as Latin-1. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

function decode(bytes: Buffer): string {
  // PowerShell's `>` writes UTF-16.
  if (bytes[0] === 0xff || (bytes[0] !== 0 && bytes[1] === 0)) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true });
  } catch {
    return bytes.toString('latin1').replace(/[\x80-\x9f]/g, (byte) => WINDOWS_1252.charAt(byte.charCodeAt(0) - 0x80));
  }
}

function valueIn(json: string): unknown {
  try {
    const answer: unknown = JSON.parse(json);
    return answer instanceof Object && 'value' in answer ? answer.value : answer;
  } catch {
    throw new DeviceError('The page source is not XML, and as JSON it is truncated or broken. Capture it again.');
  }
}

/** The XML in a file: in any usual encoding, bare or in Appium's JSON answer. */
export function xmlIn(bytes: Buffer): string {
  const text = decode(bytes).trimStart();
  if (/^UI hier\w+ dumped to[^<]*$/.test(text.slice(0, 500))) {
    throw new DeviceError(
      'This is only the message of uiautomator. For the XML: adb exec-out uiautomator dump /dev/tty',
    );
  }
  if (!/^["{]/.test(text)) return text;
  const value = valueIn(text);
  if (typeof value === 'string') return value;
  const fault = value instanceof Object && 'message' in value ? String(value.message).split('\n')[0] : undefined;
  throw new DeviceError(
    fault
      ? `This is an error from Appium, not a page source: ${shorten(fault, 200)}`
      : 'The page source is not XML, and not Appium\'s answer {"value": "<XML>"} either.',
  );
}
