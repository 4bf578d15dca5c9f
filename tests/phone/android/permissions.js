// Every app declares every permission that the phone can ask for.
import { SERVICES } from '../device/prompts.js';
import { notSimulated, oneOf } from '../refusal.js';

/** By permission: its service. */
const DECLARED = new Map(
  Object.entries(SERVICES).flatMap(([service, [names]]) =>
    names.map((name) => [`android.permission.${name}`, service]),
  ),
);

export function grantAll(app) {
  for (const service of DECLARED.values()) app.permissions.set(service, true);
}

export function getPermissions(session, { type = 'requested', appPackage = session.capabilities.appPackage }) {
  const { permissions } = session.app(appPackage);
  oneOf(['requested', 'granted', 'denied'], type, 'permissions type');
  const isWanted = (name) => type === 'requested' || !!permissions.get(DECLARED.get(name)) === (type === 'granted');
  return [...DECLARED.keys()].filter(isWanted);
}

export async function changePermissions(session, { permissions, appPackage, action = 'grant', target = 'pm' }) {
  if (target !== 'pm') throw notSimulated(`the permission target '${target}'`);
  const app = session.app(appPackage ?? session.capabilities.appPackage);
  const isGranted = oneOf(['grant', 'revoke'], action, 'action') === 'grant';
  for (const name of permissions === 'all' ? DECLARED.keys() : [permissions].flat()) {
    const service = DECLARED.get(name);
    if (!service)
      throw new Error(`java.lang.SecurityException: Package ${app.id} has not requested permission ${name}`);
    // The system kills an app that loses a permission.
    if (!isGranted && app.permissions.get(service)) await session.phone.terminate(app);
    app.permissions.set(service, isGranted);
  }
}
