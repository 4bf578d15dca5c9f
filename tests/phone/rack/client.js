/**
 * Calls a method of the rack.
 * @param {string} url
 * @param {string} method
 * @param {unknown[]} args
 */
export async function callRack(url, method, args) {
  const response = await fetch(`${url}/${method}`, { method: 'POST', body: JSON.stringify(args) });
  const { value, name, message } = await response.json();
  if (!response.ok) throw Object.assign(new Error(message), { name });
  return value;
}
