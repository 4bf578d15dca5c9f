import { AndroidUiautomator2Driver } from 'appium-uiautomator2-driver';
import { COMMANDS } from '../../android/commands.js';
import { simulate } from '../driver.js';

export const Driver = simulate(AndroidUiautomator2Driver, { platform: 'android', commands: Object.keys(COMMANDS) });
