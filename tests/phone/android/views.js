// The views that an Android app with Material components has for each kind of widget.
//
// A view is { type, rect, children, ... } with what differs from a plain view's attributes. See hierarchy.js.
import { band } from '../device/geometry.js';
import { asList, neighbourOf, nested, partsOf, textsOf } from '../session/widgets.js';

const RECYCLER = 'androidx.recyclerview.widget.RecyclerView';
const INPUT_TYPES = { text: 1, search: 1, number: 2, tel: 3, url: 17, email: 33, password: 129, textarea: 131_073 };

/** @param type A class of android.widget, or a full name. */
export function view(type, bounds, details = {}) {
  return { type: type.includes('.') ? type : `android.widget.${type}`, rect: bounds, children: [], ...details };
}

export function layout(type, bounds, children) {
  return view(type, bounds, { children: children.filter(Boolean) });
}

/** The view that stands for a widget, and can be found again. */
function own(type, widget, details) {
  const { key, id, isDisabled, label: description } = widget;
  return view(type, widget.rect, { widget, key, id, isDisabled, description, ...details });
}

export function viewsOf(widgets = []) {
  return widgets.filter(Boolean).map((widget) => VIEWS[widget.kind](widget));
}

function button(widget) {
  const parts = partsOf(widget);
  const texts = textsOf(widget);
  const state = { clickable: true, selected: widget.isSelected };
  if (texts.length === 0) return own('ImageButton', widget, { ...state, description: widget.label ?? parts[0]?.label });
  if (texts.length === 1) return own(widget.isLink ? 'TextView' : 'Button', widget, { ...state, text: texts[0].text });
  return own('LinearLayout', widget, { ...state, children: viewsOf(widget.children) });
}

function field(widget) {
  const { value, type, frame, error, clear, isFocused, isInvalid, maxLength } = widget;
  const hint = widget.caption ? widget.label : (widget.placeholder ?? widget.label);
  const isPassword = type === 'password';
  const shown = isPassword ? '•'.repeat(value.length) : value;
  const input = own(type === 'search' ? 'AutoCompleteTextView' : 'EditText', widget, {
    text: shown || hint,
    description: undefined,
    clickable: true,
    field: { hint, isEmpty: !value, isPassword, isFocused, isInvalid, maxLength, error: error?.text },
    inputType: INPUT_TYPES[type] ?? 1,
  });
  if (!frame) return input;
  const cross =
    clear &&
    view('ImageView', clear.rect, { ...clear, id: 'search_close_btn', description: 'Clear query', clickable: true });
  const message = error && view('TextView', error.rect, { id: 'textinput_error', text: error.text, liveRegion: 1 });
  return layout('LinearLayout', frame, [
    layout('FrameLayout', widget.rect, [input]),
    cross,
    message && layout('LinearLayout', error.rect, [message]),
  ]);
}

function compoundButton(type) {
  return (widget) => {
    const text = widget.caption?.text;
    const description = text ? undefined : widget.label;
    return own(type, widget, { text, description, clickable: true, checked: widget.isChecked });
  };
}

/** As in a preference screen: the row takes the tap, and the switch has no words of its own. */
function toggle(widget) {
  if (!widget.caption) return compoundButton('Switch')(widget);
  const { caption, knob, isChecked, isDisabled } = widget;
  const title = view('TextView', caption.rect, { id: 'android:id/title', text: caption.text, isDisabled });
  const control = own('Switch', widget, { rect: knob, description: undefined, checked: isChecked });
  const children = [
    layout('RelativeLayout', caption.rect, [title]),
    view('LinearLayout', knob, { id: 'android:id/widget_frame', children: [control] }),
  ];
  return view('LinearLayout', widget.rect, { clickable: true, isDisabled, children });
}

function select(widget) {
  const { caption, shown = widget, value } = widget;
  const choice = view('TextView', shown.rect, { id: 'android:id/text1', text: value });
  const spinner = own('Spinner', widget, { rect: shown.rect, clickable: true, scrollable: true, children: [choice] });
  return caption
    ? layout('LinearLayout', widget.rect, [...viewsOf([caption]), { ...spinner, description: undefined }])
    : spinner;
}

function wheel(widget) {
  const [above, middle, below] = [0, 1, 2].map((index) => band(widget.rect, index, 3));
  const neighbour = (bounds, text) => text !== undefined && view('Button', bounds, { text, clickable: true });
  const children = [
    neighbour(above, neighbourOf(widget, -1)),
    view('EditText', middle, { id: 'android:id/numberpicker_input', text: widget.value, clickable: true }),
    neighbour(below, neighbourOf(widget, 1)),
  ];
  return own('NumberPicker', widget, { scrollable: true, children: children.filter(Boolean) });
}

function row(widget) {
  const children = [layout('LinearLayout', widget.rect, viewsOf(widget.children))];
  return own('FrameLayout', widget, { clickable: widget.isTappable, children });
}

function scroller(widget) {
  const { scroll } = widget;
  const rows = asList(widget);
  if (rows) return own(RECYCLER, widget, { scroll, children: viewsOf(rows) });
  const type = scroll.x.max > 0 && scroll.y.max === 0 ? 'HorizontalScrollView' : 'ScrollView';
  return own(type, widget, { scroll, children: [layout('LinearLayout', widget.rect, viewsOf(widget.children))] });
}

function toolbar(widget) {
  const children = viewsOf(partsOf(widget)).map((part) => ({ ...part, heading: false }));
  const bar = view('android.view.ViewGroup', widget.rect, { id: 'toolbar', children });
  return own('LinearLayout', widget, { id: widget.id ?? 'app_bar', children: [bar] });
}

/** An item of BottomNavigationView: the chosen one is not clickable, and a badge is only in its description. */
function tab(widget) {
  const { isSelected: selected } = widget;
  const [title, badge] = textsOf(widget);
  const icon = partsOf(widget).find(({ kind }) => kind === 'image');
  const part = (type, of, details) => of && view(type, of.rect, { selected, ...details });
  const id = `navigation_bar_item_${selected ? 'large' : 'small'}_label_view`;
  const children = [
    part('FrameLayout', icon, {
      id: 'navigation_bar_item_icon_container',
      children: [part('ImageView', icon, { id: 'navigation_bar_item_icon_view' })],
    }),
    part('android.view.ViewGroup', title, {
      id: 'navigation_bar_item_labels_group',
      children: [part('TextView', title, { id, text: title?.text })],
    }),
  ];
  const news = badge ? `, ${badge.text} new notification${badge.text === '1' ? '' : 's'}` : '';
  const description = `${widget.label ?? title?.text ?? ''}${news}`;
  return own('FrameLayout', widget, {
    description,
    selected,
    clickable: !selected,
    children: children.filter(Boolean),
  });
}

/** Chromium's nodes keep their HTML ids, and are named by `text`. */
function webView(widget) {
  const asWeb = (node) => ({
    ...node,
    type: /Layout|Recycler/.test(node.type) ? 'android.view.View' : node.type,
    isIdBare: true,
    children: node.children.map(asWeb),
  });
  const page = view('android.webkit.WebView', widget.rect, {
    text: widget.label,
    children: viewsOf(widget.children).map(asWeb),
  });
  return own('android.webkit.WebView', widget, { description: undefined, children: [page] });
}

function group(widget) {
  const inner = own('LinearLayout', widget, { clickable: widget.isTappable, children: viewsOf(widget.children) });
  return nested(inner, widget.depth, (child) => layout('android.view.ViewGroup', widget.rect, [child]));
}

const VIEWS = {
  text: (it) => own('TextView', it, { text: it.text, heading: it.isHeading, liveRegion: it.isUrgent ? 2 : 0 }),
  image: (it) => own('ImageView', it),
  progress: (it) => own('ProgressBar', it),
  back: (it) => own('ImageButton', it, { description: 'Navigate up', clickable: true }),
  slider: (it) => own('SeekBar', it, { text: it.value.toFixed(Number.isInteger(it.value) ? 1 : 2), isRange: true }),
  list: (it) => own(RECYCLER, it, { scroll: it.scroll, children: viewsOf(partsOf(it)) }),
  tabs: (it) => own('FrameLayout', it, { children: [layout('android.view.ViewGroup', it.rect, viewsOf(it.children))] }),
  checkbox: compoundButton('CheckBox'),
  radio: compoundButton('RadioButton'),
  switch: toggle,
  webview: webView,
  button,
  field,
  group,
  row,
  scroller,
  select,
  tab,
  toolbar,
  wheel,
};
