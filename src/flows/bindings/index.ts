export { type Binding, type BindingContext, bindingSchema } from './binding.js';
export { unsupported } from './cited.js';
export { bind } from './infer/bind.js';
export { readBinding } from './read/read.js';
