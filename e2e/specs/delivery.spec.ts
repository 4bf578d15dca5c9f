import { test } from './shop.js';

const DAY = 24 * 60 * 60 * 1000;

test('books a delivery six weeks ahead', async ({ agent }) => {
  const day = new Date(Date.now() + 42 * DAY);

  await agent.run('Open the settings');
  await agent.run('Open "Delivery day"');
  // One flow serves every day: the calendar is paged as far as this run's date needs.
  await agent.run('Book a delivery for {{day}}', { vars: { day } });
});
