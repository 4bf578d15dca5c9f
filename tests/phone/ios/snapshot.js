// An application as WebDriverAgent reports it.
import { contains, intersection } from '../device/geometry.js';

const VALUE_BYTES = 512;
const CONTAINERS = new Set(
  'Application Window Other Table Cell ScrollView CollectionView NavigationBar TabBar Toolbar Alert Sheet Keyboard WebView Picker StatusBar'.split(
    ' ',
  ),
);
const TRAITS = {
  Button: 'Button',
  Image: 'Image',
  Key: 'KeyboardKey',
  Link: 'Link',
  PickerWheel: 'Adjustable',
  SearchField: 'SearchField',
  Slider: 'Adjustable',
  StaticText: 'StaticText',
  Switch: 'ToggleButton, Button',
};

/** @param excluded The names of attributes to leave out. */
export function snapshot(application, { scene, settings, excluded = [] }) {
  const place = { settings, excluded, clip: scene.frame.screen, keyboard: scene.keyboard?.rect };
  return take(application, { ...place, index: 0, depth: 0, path: application.bundleId });
}

function take(element, place) {
  const { type, widget, isCovered, isKeyboard, clips } = element;
  const rect = place.parkedAt ? { ...element.rect, ...place.parkedAt } : element.rect;
  const keyboard = isKeyboard ? undefined : place.keyboard;
  const shown = isCovered ? undefined : intersection(rect, place.clip);
  const isVisible = !!shown && !(keyboard && contains(keyboard, shown));
  const key = element.key ?? place.path;
  const inner = {
    ...place,
    keyboard,
    depth: place.depth + 1,
    clip: isCovered || clips || (type === 'Cell' && !shown) ? shown : place.clip,
    table: type === 'Table' ? rect : place.table,
    parkedAt: place.parkedAt ?? parkingFor(element, place),
  };
  const children = (place.depth < place.settings.snapshotMaxDepth ? element.children : []).map((child, index) =>
    take(child, { ...inner, index, path: `${key}.${index}` }),
  );
  const attributes = attributesOf({ ...element, rect }, isVisible, place);
  for (const name of place.excluded) delete attributes[name];
  return { type: attributes.type ?? `XCUIElementType${type}`, key, rect, widget, attributes, children };
}

/** A table lays out only the cells that show. The insides of the others lie at its corner. */
function parkingFor({ type, rect }, { table }) {
  return type === 'Cell' && table && !intersection(rect, table) ? { x: table.x, y: table.y } : undefined;
}

function attributesOf(element, isVisible, { settings, index }) {
  const { type, rect, id, label, isSelected, isDisabled, isButton, isHeading, range } = element;
  const value = element.value || (isSelected ? '1' : undefined);
  const traits = [
    isSelected && 'Selected',
    isDisabled && 'NotEnabled',
    isButton ? 'Button' : TRAITS[type],
    isHeading && 'Header',
  ];
  const limits = settings.includeMinMaxValueInPageSource ? range : undefined;
  return {
    type: `XCUIElementType${type}`,
    value: value && Buffer.from(value).toString('utf8', 0, VALUE_BYTES),
    name: id || label || undefined,
    label,
    enabled: !isDisabled,
    visible: isVisible,
    accessible: !!isButton || (!CONTAINERS.has(type) && (type !== 'Image' || !!label)),
    x: Math.round(rect.x),
    y: Math.round(rect.y),
    width: Math.round(rect.width),
    height: Math.round(rect.height),
    index,
    hittable: settings.includeHittableInPageSource ? isVisible : undefined,
    placeholderValue: element.placeholder,
    traits: traits.filter(Boolean).join(', '),
    minValue: limits?.min,
    maxValue: limits?.max,
    processId: element.pid,
    bundleId: element.bundleId,
  };
}
