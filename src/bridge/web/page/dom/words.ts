// The names that developers give to things. They are a fallback for pages that lack HTML or ARIA semantics.

/** The tag and each class as lower-case words joined by hyphens: "MuiSwitch_root" gives "mui-switch-root". */
export function namesOf(element: Element): string[] {
  const names = `${element.localName} ${element.getAttribute('class') ?? ''}`;
  return names
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .replace(/[_-]+/g, '-')
    .toLowerCase()
    .split(/\s+/)
    .filter((name) => name && !NOT_A_NAME.test(name));
}

/** Style scopes, conditional utilities, and classes that tell what is near an element instead of what it is. */
const NOT_A_NAME = /^(sc|has|in|no|not|with)-|-(has|with|no)-|:/;

/** A test for a tag or class that ends in one of these words, as "ion-spinner" does and "spinner-label" does not. */
export function named(words: string): (element: Element) => boolean {
  const pattern = new RegExp(`(^|-)(${words})$`);
  // Nearly every element fails, and this finds out without splitting its names.
  const rough = new RegExp(words.replaceAll('-', '[-_]*'), 'i');
  return (element) =>
    (rough.test(element.localName) || rough.test(element.getAttribute('class') ?? '')) &&
    namesOf(element).some((name) => pattern.test(name));
}

/** Zero-width characters and the private code points of icon fonts are not words. */
export function oneLine(text: string): string {
  return text
    .replace(/[\u00ad\u200b\ufeff\ue000-\uf8ff]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

export function attribute(element: Element, name: string): string {
  return oneLine(element.getAttribute(name) ?? '');
}

export function ariaRole(element: Element): string {
  return element.getAttribute('role')?.trim().split(' ')[0] ?? '';
}
