/** JSON for the inside of a script element, which no `</script>` or `<!--` in it can end or prolong. */
export function embedJson(value: unknown): string {
  return JSON.stringify(value ?? null).replace(
    /[<\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
