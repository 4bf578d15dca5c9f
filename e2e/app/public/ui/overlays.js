import { find } from './dom.js';

const TOAST_MS = 2000;

/**
 * Shows an overlay, and takes it out of the document once it is dismissed.
 * @param {HTMLIonToastElement | HTMLIonAlertElement | HTMLIonModalElement | HTMLIonActionSheetElement} overlay
 * @returns {Promise<string | undefined>} The role of the button that dismissed it.
 */
export async function present(overlay) {
  find(document, 'ion-app').append(overlay);
  const dismissed = overlay.onDidDismiss();
  await overlay.present();
  const { role } = await dismissed;
  overlay.remove();
  return role;
}

/** @param {string} message */
export function showToast(message) {
  for (const earlier of document.querySelectorAll('ion-toast')) void earlier.dismiss();
  const toast = document.createElement('ion-toast');
  toast.message = message;
  toast.duration = TOAST_MS;
  toast.color = 'dark';
  toast.positionAnchor = find(document, 'ion-tab-bar');
  void present(toast);
}

/** @param {{ header: string, message: string, yes: string, no?: string }} question */
export async function askToConfirm({ header, message, yes, no = 'Cancel' }) {
  const alert = document.createElement('ion-alert');
  alert.header = header;
  alert.message = message;
  alert.buttons = [
    { text: no, role: 'cancel' },
    { text: yes, role: 'destructive' },
  ];
  return (await present(alert)) === 'destructive';
}
