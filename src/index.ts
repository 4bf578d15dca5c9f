import './fixtures/linked.js';

export type { GoalFile, Knowledge } from './agent/context/options.js';
export type { GoalOptions, TextGoalOptions, TypedGoalOptions } from './agent/goal-options.js';
export type { FoundElement } from './agent/script.js';
export type { PopupOptions } from './agent/popups/handler.js';
export type { GoalOutcome, Guardrail } from './agent/result-options.js';
export {
  tool,
  type Tool,
  type ToolContext,
  type ToolOptions,
  type ToolResult,
  type Tools,
} from './agent/tools/tool.js';
export { webTool, type WebToolOptions } from './agent/tools/web/web-tool.js';
export {
  AgentError,
  ConfigError,
  DeviceError,
  FlowError,
  GoalFailedError,
  LimitError,
  ModelError,
  OutputError,
  StateError,
  type Suspect,
} from './core/errors.js';
export type { FilePayload } from './core/files.js';
export type { GoalRecord, RunRecord, StepRecord, TryRecord } from './core/record.js';
export type { Usage } from './core/usage.js';
export type { ApprovalRequest, Approvals, Risk } from './core/risk.js';
export { secret, type Secret } from './core/secret.js';
export type { ModelOptions, PoolDevice } from './core/settings.js';
export type { SideEffect, VerdictRecord, VerdictRow } from './core/verdict.js';
export type { TaskLabels } from './core/labels.js';
export type { Vars } from './core/vars.js';
export type { Agent, PopupHandler, SeesOptions } from './fixtures/agent.js';
export type { LaunchOptions } from './fixtures/controls.js';
export type { Device } from './fixtures/device.js';
export { expect, type ClaimOptions } from './fixtures/matchers.js';
export type { AgentOptions } from './fixtures/options.js';
export type { State } from './fixtures/state.js';
export type { ChangeOptions } from './fixtures/state-matcher.js';
export type { StepOptions, StepTarget } from './fixtures/steps.js';
export type { Team, TeammateOptions } from './fixtures/team.js';
export type { WaitOptions } from './fixtures/waits.js';
export { test, type AgentFixtures } from './fixtures/test.js';
export { allureOptions, type AllureOptions } from './reporter/allure/options.js';
export type { MaskOptions } from './fixtures/mask-option.js';
export { workflow, workflowTests, type WorkflowTestOptions } from './fixtures/workflows.js';
export type { Handler, RunOptions, StepContext, StepDefinition, WorkflowDefinition } from './fixtures/workflows.js';
export { judgedTests } from './fixtures/judged.js';
export { testJudge } from './tasks/judged/cases.js';
export type {
  AnswerField,
  Comparison,
  Criterion,
  Evidence,
  JudgeCase,
  JudgedDefinition,
  JudgedOptions,
  Parameter,
  Patch,
} from './tasks/judged/definition.js';
export { judgedTask, type JudgedTask } from './tasks/judged/judged-task.js';
export { loadJudgedTasks, loadTasks, loadWorkflows, type Tasks, type Workflows } from './tasks/load.js';
export type { Change } from './tasks/state/diff.js';
export { httpState, type HttpStateOptions } from './tasks/state/http.js';
export type { Json } from './tasks/state/json.js';
export type { AppState, StateContext } from './tasks/state/source.js';
export { webState, type WebStateOptions } from './tasks/state/web.js';
export type { StepResult, WorkflowResult } from './tasks/workflow/ledger.js';
export type { Workflow } from './tasks/workflow/workflow.js';
export { task, type Task } from './tasks/task.js';
