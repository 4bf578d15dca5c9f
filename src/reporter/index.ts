export { AgentReporter as default } from './summary/reporter.js';
