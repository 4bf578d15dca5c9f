import { expect, test } from '@playwright/test';
import { judgedTests, loadTasks, testJudge } from 'playwright-mobile-agent';
import { folder, taskTests } from '../../eval/tasks/index.js';
import { shopTasks } from '../../eval/tasks/shop.js';

const files = loadTasks(folder);
const tasks = [...judgedTests(folder).map(([name]) => files.judged(name)), ...shopTasks];

for (const task of tasks) {
  test(`the judge of ${task.name} gives each offline case its verdict`, () => {
    testJudge(task);
  });
}

test('the evaluation is as its README says: six tasks a level, and a third on TodoMVC alone', () => {
  const tags = taskTests.map(([, details]) => details.tag);
  const count = (...wanted: string[]) => tags.filter((own) => wanted.every((tag) => own.includes(tag))).length;

  expect(['L1', 'L2', 'L3', 'L4'].map((level) => count(`@difficulty:${level}`))).toEqual([6, 6, 6, 6]);
  expect(count('@app:todos', '@scope:one-app')).toBe(8);
  expect(count('@scope:two-apps')).toBe(2);
  expect(count('@capability:give-up')).toBe(3);
});
