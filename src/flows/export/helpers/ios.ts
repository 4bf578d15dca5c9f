import type { Role } from '../../../screen/screen.js';

export function types(...names: string[]): string {
  return names.map((name) => `@type="XCUIElementType${name}"`).join(' or ');
}

/** An XPath condition for each role. */
export const ROLES: Record<Role, string> = {
  button: `${types('Button', 'Cell', 'Icon')} or contains(@traits, "Button")`,
  link: types('Link'),
  tab: types('Button', 'Tab'),
  field: types('TextField', 'SecureTextField', 'SearchField', 'TextView'),
  checkbox: types('CheckBox', 'Switch', 'Button'),
  radio: types('RadioButton', 'Button', 'Cell'),
  switch: types('Switch', 'Toggle'),
  slider: types('Slider'),
  picker: types('PickerWheel'),
  option: types('MenuItem', 'Button', 'Cell'),
  heading: `contains(@traits, "Header") or ${types('StaticText')} and parent::XCUIElementTypeNavigationBar`,
  text: '@label!="" or @value!=""',
  image: types('Image'),
  alert: types('StaticText'),
  toast: types('StaticText'),
  spinner: types('ActivityIndicator'),
  canvas: types('Map', 'WebView'),
  dialog: types('Alert', 'Sheet'),
  list: types('Table', 'CollectionView'),
  row: types('Cell'),
  group: types('Other'),
  area: types('ScrollView', 'Table', 'CollectionView'),
};

/** How XCUITest tells of an element. */
export const SOURCE = {
  shown: '@visible="true"',
  /** The attribute with its own text, and the one that joins several with commas. */
  text: 'value',
  label: 'label',
  joins: 'not(self::XCUIElementTypeStaticText)',
  hint: 'placeholderValue',
  value: 'value',
  empty: 'not(@value!="") or @value=@placeholderValue',
  checked: '@value="1" or contains(@traits, "Selected")',
  selected: '@value="1" or contains(@traits, "Selected")',
  disabled: '@enabled="false"',
  id: (id: string) => `@name=${id}`,
};
