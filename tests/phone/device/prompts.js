// What the system puts over an app. A prompt is { kind, owner, title, miss?, choices: [{ text, id?, answer }] }.
import { column, rect } from './geometry.js';

const ALLOW = { text: 'Allow', id: 'permission_allow_button', answer: true };
const DENY = { text: 'Don’t allow', id: 'permission_deny_button', answer: false };
const WHILE_IN_USE = [
  { text: 'While using the app', id: 'permission_allow_foreground_only_button', answer: true },
  { text: 'Only this time', id: 'permission_allow_one_time_button', answer: true },
  DENY,
];
const IOS_DENY = { text: 'Don’t Allow', answer: false };
const IOS_LOCATION = [{ text: 'Allow Once', answer: true }, { text: 'Allow While Using App', answer: true }, IOS_DENY];

/** By service: the names of its permissions on Android, and what each system says that the app wants. */
export const SERVICES = {
  camera: [['CAMERA'], 'take pictures and record video', 'Access the Camera'],
  microphone: [['RECORD_AUDIO'], 'record audio', 'Access the Microphone'],
  location: [['ACCESS_FINE_LOCATION', 'ACCESS_COARSE_LOCATION'], 'access this device’s location', 'Use Your Location'],
  notifications: [['POST_NOTIFICATIONS'], 'send you notifications', 'Send You Notifications'],
  contacts: [['READ_CONTACTS'], 'access your contacts', 'Access Your Contacts'],
  calendar: [['READ_CALENDAR'], 'access your calendar', 'Access Your Calendar'],
  photos: [['READ_MEDIA_IMAGES'], 'access photos on this device', 'Access Your Photo Library'],
};

const SHARE_TARGETS = ['Messages', 'Mail', 'Copy'].map((text) => ({ text, answer: text }));

const fileChoices = (files) => [...files.map((file) => ({ text: file.name, answer: file })), { text: 'Cancel' }];

export const PROMPTS = {
  android: {
    files: (_, files) => ({
      kind: 'files',
      owner: 'com.google.android.documentsui',
      title: 'Recent',
      choices: fileChoices(files),
    }),
    permission: (app, service) => ({
      kind: 'permission',
      owner: 'com.google.android.permissioncontroller',
      title: `Allow ${app.name} to ${SERVICES[service][1]}?`,
      choices: ['camera', 'microphone', 'location'].includes(service) ? WHILE_IN_USE : [ALLOW, DENY],
    }),
    share: (_, title) => ({ kind: 'share', owner: 'com.android.intentresolver', title, choices: SHARE_TARGETS }),
    biometric: () => ({
      kind: 'biometric',
      owner: 'com.android.systemui',
      title: 'Touch the fingerprint sensor',
      miss: 'Not recognized',
      choices: [
        { text: 'Use PIN', id: 'button_use_credential' },
        { text: 'Cancel', id: 'button_negative' },
      ],
    }),
    freeze: (app) => ({
      kind: 'crash',
      owner: 'android',
      title: `${app.name} isn’t responding`,
      choices: [
        { text: 'Close app', id: 'aerr_close' },
        { text: 'Wait', id: 'aerr_wait' },
      ],
    }),
    crash: (app) => ({
      kind: 'crash',
      owner: 'android',
      title: `${app.name} keeps stopping`,
      choices: [
        { text: 'App info', id: 'aerr_app_info' },
        { text: 'Close app', id: 'aerr_close' },
      ],
    }),
  },
  ios: {
    files: (app, files) => ({ kind: 'files', owner: app.id, title: 'Recents', choices: fileChoices(files) }),
    permission: (app, service) => ({
      kind: 'permission',
      owner: 'com.apple.springboard',
      title: `“${app.name}” Would Like to ${SERVICES[service][2]}`,
      choices: service === 'location' ? IOS_LOCATION : [IOS_DENY, { text: 'Allow', answer: true }],
    }),
    biometric: () => ({
      kind: 'permission',
      owner: 'com.apple.springboard',
      title: 'Face ID',
      miss: 'Face Not Recognized',
      choices: [{ text: 'Cancel' }],
    }),
    share: (app, title) => ({ kind: 'share', owner: app.id, title, choices: [...SHARE_TARGETS, { text: 'Close' }] }),
  },
};

/** It lies over all else, and only `unlock` takes it away. */
export const lockScreen = (platform) => ({
  kind: 'lock',
  owner: { android: 'com.android.systemui', ios: 'com.apple.springboard' }[platform],
  title: 'Enter your passcode',
  choices: [{ text: 'Emergency', id: 'emergency_call_button' }],
  close: () => {},
});

const [TITLE, BUTTON] = [84, 52];

/** Lays a prompt out. */
export function promptSurface(prompt, { platform, frame: { screen } }) {
  const { kind, choices } = prompt;
  const isSheet = kind === 'share';
  const isAbreast = isSheet || (platform === 'ios' && choices.length === 2);
  const width = isSheet ? screen.width : { android: 340, ios: 270 }[platform];
  const height = TITLE + BUTTON * (isAbreast ? 1 : choices.length) + (isSheet ? 100 : 0);
  const [x, y] = [(screen.width - width) / 2, (screen.height - height) / (isSheet ? 1 : 2)];
  const slot = (index) => rect(x, y + TITLE + index * BUTTON, [width, BUTTON]);
  return {
    ...prompt,
    rect: rect(x, y, [width, height]),
    titleRect: rect(x + 16, y + 16, [width - 32, TITLE - 32]),
    buttons: choices.map((choice, index) => ({
      ...choice,
      rect: isAbreast ? column(slot(0), index, choices.length) : slot(index),
      press: () => prompt.close(choice.answer),
    })),
  };
}
