import type { Role } from '../../../screen/screen.js';

/** An XPath condition for each role. */
export const ROLES: Record<Role, string> = {
  button: '@clickable="true" or contains(@class, "Button")',
  link: '@clickable="true"',
  tab: '@clickable="true" or @selected="true" and not(../@selected="true")',
  field: 'contains(@class, "EditText") or contains(@class, "AutoComplete")',
  checkbox: '@checkable="true"',
  radio: '@checkable="true"',
  switch: '@checkable="true"',
  slider: 'contains(@class, "SeekBar") or contains(@class, "Slider")',
  picker: 'contains(@class, "Spinner") or contains(@class, "NumberPicker")',
  option: '@checkable="true" or @clickable="true" or contains(@class, "CheckedTextView")',
  heading: '@heading="true" or contains(@resource-id, "itle") or @text!="" and contains(../@resource-id, "toolbar")',
  text: '@text!="" or @content-desc!=""',
  image: 'contains(@class, "Image")',
  alert: '@text!="" or @error!=""',
  toast: 'contains(@class, "Toast") or contains(@resource-id, "snackbar_text")',
  spinner: 'contains(@class, "Progress")',
  canvas: 'contains(@class, "SurfaceView") or contains(@class, "WebView")',
  dialog:
    'contains(@resource-id, "/parentPanel") or contains(@resource-id, "/design_bottom_sheet") or contains(@resource-id, "/grant_dialog")',
  list: 'contains(@class, "RecyclerView") or contains(@class, "ListView")',
  row: 'contains(../@class, "RecyclerView") or contains(../@class, "ListView") or contains(../@class, "GridView")',
  group: '*',
  area: '@scrollable="true"',
};

/** How UiAutomator2 tells of an element. */
export const SOURCE = {
  shown: 'not(@displayed="false")',
  /** The attribute with its own text, and the one that joins several with commas. */
  text: 'text',
  label: 'content-desc',
  joins: 'true()',
  hint: 'hint',
  value: 'text',
  empty: '@showing-hint="true" or not(@text!="")',
  checked: '@checked="true"',
  selected: '@selected="true"',
  disabled: '@enabled="false"',
  id: (id: string) => `substring-after(@resource-id, ":id/")=${id} or @resource-id=${id} or @content-desc=${id}`,
};
