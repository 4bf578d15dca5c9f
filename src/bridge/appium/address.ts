/** Whether a server, or the one that is started where there is no address, shares this machine's phones and files. */
export function isLoopback(address: string | undefined): boolean {
  if (address === undefined) return true;
  const hostname = URL.canParse(address) ? new URL(address).hostname : '';
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}
