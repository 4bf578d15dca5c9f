// The system's own surfaces. A surface is { kind, rect, buttons: [{ text, rect, press }] }.
import { band, column, rect } from './geometry.js';

const ICONS_A_ROW = 4;

export function statusBar({ frame, preferences, platform }) {
  const options = { hour: 'numeric', minute: '2-digit', timeZone: preferences.timeZone };
  const time = new Date().toLocaleTimeString('en-US', options).replace(/\s[AP]M/, '');
  const { width, height } = frame.statusBar;
  const margin = platform === 'ios' ? 36 : 12;
  return {
    kind: 'status',
    rect: frame.statusBar,
    time,
    clock: rect(margin, 0, [44, height]),
    battery: rect(width - margin - 24, height / 2 - 6, [24, 12]),
    buttons: [],
  };
}

/** Android's three buttons. In their place iOS has the home indicator, which takes no taps. */
export function navigationBar(phone) {
  const bar = phone.frame.navigationBar;
  const keys = [
    { text: 'Back', id: 'back', press: () => phone.back() },
    { text: 'Home', id: 'home', press: () => phone.goHome() },
    { text: 'Overview', id: 'recent_apps', press: () => {} },
  ];
  const part = bar.width > bar.height ? column : band;
  const buttons = keys.map((key, index) => ({ ...key, rect: part(bar, index, keys.length) }));
  return { kind: 'navigation', rect: bar, buttons: phone.platform === 'android' ? buttons : [] };
}

export function launcher(phone) {
  const { x, y, width } = phone.frame.app;
  const row = (index) => rect(x, y + 24 + 100 * Math.floor(index / ICONS_A_ROW), [width, 100]);
  const buttons = [...phone.apps.values()].map((app, index) => ({
    text: app.name,
    rect: column(row(index), index % ICONS_A_ROW, ICONS_A_ROW),
    press: () => phone.activate(app),
  }));
  return { kind: 'launcher', rect: phone.frame.screen, buttons };
}
