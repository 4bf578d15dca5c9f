// Stencil components, such as Ionic's, count as defined long before their code has loaded and drawn them.
import { beginWork } from './work.js';

const LONGEST_LOAD = 5000;

export function awaitComponents(elements: Element[]): void {
  const loading = elements.flatMap((element): unknown[] => {
    const whenReady: unknown = element.isConnected && Reflect.get(element, 'componentOnReady');
    return typeof whenReady === 'function' ? [whenReady.call(element)] : [];
  });
  if (loading.length > 0) void Promise.allSettled(loading).then(beginWork(LONGEST_LOAD));
}

/** An element that was parsed before its definition came turns into a component with no mutation to tell of it. */
export function watchDefinitions(view: typeof globalThis): void {
  const { prototype } = view.CustomElementRegistry;
  prototype.define = new Proxy(Reflect.get(prototype, 'define'), {
    apply(original, registry, args: [string]) {
      Reflect.apply(original, registry, args);
      awaitComponents([...view.document.getElementsByTagName(args[0])]);
    },
  });
}
