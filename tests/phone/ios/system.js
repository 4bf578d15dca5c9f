// The `mobile:` methods for the position, the sensor and the pasteboard.
import { oneOf } from '../refusal.js';

function onSimulator(action, method) {
  return (session, parameters) => {
    session.requireSimulator(action);
    return method(session.phone, parameters);
  };
}

export const SYSTEM_METHODS = {
  setSimulatedLocation: ({ phone }, location) => phone.prefer({ location }),
  getSimulatedLocation: ({ phone }) => phone.preferences.location ?? { latitude: null, longitude: null },
  resetSimulatedLocation: ({ phone }) => phone.prefer({ location: undefined }),
  isBiometricEnrolled: onSimulator('Checking biometric enrollment', ({ sensor }) => sensor.isEnrolled),
  enrollBiometric: onSimulator('Biometric enrollment', ({ sensor }, { isEnabled = true }) => {
    sensor.isEnrolled = isEnabled;
  }),
  sendBiometricMatch: onSimulator('Sending biometric match', ({ sensor }, { type = 'touchId', match = true }) => {
    if (oneOf(['touchId', 'faceId'], type, 'type') === 'faceId') sensor.present(match);
  }),
  getPasteboard: onSimulator('Getting pasteboard content', (phone) => phone.clipboard),
  setPasteboard: onSimulator('Setting pasteboard content', (phone, { content }) => void (phone.clipboard = content)),
};
