import { XCUITestDriver } from 'appium-xcuitest-driver';
import { COMMANDS } from '../../ios/commands.js';
import { simulate } from '../driver.js';

export const Driver = simulate(XCUITestDriver, { platform: 'ios', commands: Object.keys(COMMANDS) });
