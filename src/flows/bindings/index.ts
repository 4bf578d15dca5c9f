export { type Binding, type BindingContext, bindingSchema } from './binding.js';
export { unshown, unsupported } from './cited.js';
export { inventedIn } from './derived.js';
export { bind } from './infer/bind.js';
export { readBinding } from './read/read.js';
