import path from 'node:path';

/** Where the system's picker looks: shared storage on Android, and an app's documents on iOS. */
function placeOf({ platform, isReal }, app) {
  if (platform === 'android') return '/sdcard/';
  return isReal ? `@${app.id}:documents/` : `@${app.id}:data/Documents/`;
}

/** The files that the picker offers to an app, as { name, payload }. */
export function pickable(phone, app) {
  return [...phone.files]
    .filter(([remotePath]) => remotePath.startsWith(placeOf(phone, app)))
    .map(([remotePath, payload]) => ({ name: path.posix.basename(remotePath), payload }));
}
