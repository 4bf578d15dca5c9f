// The two makes of phone. Inside a phone everything is in points, which are the page's CSS pixels.
import { rect } from './geometry.js';

export const MODELS = {
  android: {
    name: 'Pixel 7',
    version: '14',
    home: 'com.google.android.apps.nexuslauncher',
    points: [411, 914],
    pixels: [1080, 2400],
    PORTRAIT: { top: 24, bottom: 48, left: 0, right: 0, keyboard: 330 },
    LANDSCAPE: { top: 24, bottom: 0, left: 0, right: 48, keyboard: 220 },
  },
  ios: {
    name: 'iPhone 14',
    version: '17.5',
    home: 'com.apple.springboard',
    points: [390, 844],
    pixels: [1170, 2532],
    PORTRAIT: { top: 47, bottom: 34, left: 0, right: 0, keyboard: 336 },
    LANDSCAPE: { top: 0, bottom: 21, left: 47, right: 47, keyboard: 208 },
  },
};

/** Where the parts of the screen lie. `shortBy` takes the bottom off the app's window. */
export function frameOf(model, orientation, shortBy = 0) {
  const turn = (size) => (orientation === 'PORTRAIT' ? size : size.toReversed());
  const [width, height] = turn(model.points);
  const { top, bottom, left, right, keyboard } = model[orientation];
  return {
    pixels: rect(0, 0, turn(model.pixels)),
    screen: rect(0, 0, [width, height]),
    window: rect(0, 0, [width, height - shortBy]),
    app: rect(left, top, [width - left - right, height - top - Math.max(bottom, shortBy)]),
    statusBar: rect(0, 0, [width, top]),
    navigationBar: bottom ? rect(0, height - bottom, [width, bottom]) : rect(width - right, 0, [right, height]),
    keyboard: rect(0, height - keyboard, [width, keyboard]),
  };
}
