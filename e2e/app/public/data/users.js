/** @typedef {{ email: string, name: string }} User */

/** @type {(User & { password: string })[]} */
export const users = [
  { email: 'ada@example.com', name: 'Ada', password: 'hunter2' },
  { email: 'grace@example.com', name: 'Grace', password: 'cobol1959' },
];
