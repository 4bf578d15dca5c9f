// Stands for a test worker: it starts a device, says so, and closes it in the middle of a command when it is told to.
import { DeviceHost } from '../../dist/bridge/host.js';

const host = new DeviceHost();
const device = await host.acquire(JSON.parse(process.argv[2]));
process.on('message', async () => {
  await device.driver.executeScript('setInterval(() => (document.body.textContent = Math.random()))', []);
  await device.look(0);
  const endless = device.look(600_000).catch(() => {});
  await Promise.all([endless, new Promise((resolve) => setTimeout(resolve, 100)).then(() => host.close())]);
  process.disconnect();
});
process.send('ready');
