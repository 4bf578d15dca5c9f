import * as android from '../android/commands.js';
import { AndroidSession } from '../android/session.js';
import * as ios from '../ios/commands.js';
import { IosSession } from '../ios/session.js';

export const PLATFORMS = {
  android: {
    ...android,
    Session: AndroidSession,
    absent: (udid) => `Device ${udid} was not in the list of connected devices`,
  },
  ios: { ...ios, Session: IosSession, absent: (udid) => `Unknown device or simulator UDID: '${udid}'` },
};
