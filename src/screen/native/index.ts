// Page sources of UiAutomator2, `uiautomator dump` and XCUITest, as the nodes that a web page gives too.
import { DeviceError } from '../../core/errors.js';
import type { Point, Size } from '../../core/geometry.js';
import { shorten } from '../../core/text.js';
import type { ScreenSource } from '../screen.js';
import { readAndroid } from './android/windows.js';
import { readIos } from './ios/windows.js';
import { nodesOf } from './reach.js';
import { shapeAll } from './shape/shape.js';
import { markTitle } from './shape/title.js';
import { inSight } from './sight.js';
import type { Scene } from './view.js';
import { readXml, type Tag } from './xml.js';

export interface NativeSource extends ScreenSource {
  platform: 'android' | 'ios';
  /** On iOS, a control that closes the keyboard and does nothing else. */
  keyboardCloser?: Point;
}

export interface SourceOptions {
  /** The driver's `snapshotMaxDepth`. */
  maxDepth?: number;
  /** The screen's size, for a source that does not tell it. */
  size?: Size;
}

const READERS = { android: readAndroid, ios: readIos };

function platformOf({ name }: Tag): NativeSource['platform'] {
  if (name === 'hierarchy') return 'android';
  if (name === 'AppiumAUT' || name.startsWith('XCUIElementType')) return 'ios';
  throw new DeviceError(
    `This XML is not the page source of an app: its root is <${shorten(name, 40)}>, where Android has <hierarchy> and iOS <AppiumAUT>.`,
  );
}

/** On its own, so that the tags are garbage before the later passes run. */
function sceneOf(xml: string, { maxDepth = Infinity, size }: SourceOptions): Scene & Pick<NativeSource, 'platform'> {
  const root = readXml(xml);
  const platform = platformOf(root);
  const scene = READERS[platform](root, size);
  const depth = root.levels - (root.name.startsWith('XCUIElementType') ? 0 : 1);
  return { ...scene, platform, cut: depth >= maxDepth ? 'the app nests its views too deeply' : scene.cut };
}

export function parseSource(xml: string, options: SourceOptions = {}): NativeSource {
  const scene = sceneOf(xml, options);
  const { platform, size, app, keyboard, keyboardCloser, cut } = scene;
  const views = shapeAll(inSight(scene), size);
  markTitle(views, size);
  return { platform, size, app, keyboard, keyboardCloser, cut, nodes: nodesOf(views, scene) };
}
