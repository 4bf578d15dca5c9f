import type { VNode } from 'preact';
import type { LiveTask, Message, Step } from '../../shapes.js';
import { CardView } from '../cards/card.js';
import { api } from '../data/api.js';
import { useScene } from '../data/scene.js';
import { currentGoal, isGoal, isUnderWay } from '../data/tasks.js';
import { Action } from '../parts/button.js';
import { Icon } from '../parts/icon.js';
import { Outcome } from './outcome.js';
import { StepRow } from './step.js';

function Goal({ task }: { task: LiveTask }) {
  const isNext = task.status === 'queued' && task !== currentGoal(useScene().tasks ?? []);
  return (
    <div class="said">
      <h3 class="bubble" dir="auto">
        {task.goal}
      </h3>
      <p class="said-about">
        {task.files.map((name) => (
          <span>
            <Icon name="clip" />
            <bdi>{name}</bdi>
          </span>
        ))}
        {task.effort && <span>Effort: {task.effort}</span>}
        {isNext && (
          <Action look="quiet" does={() => api.cancel(task.id)}>
            Take out of line
          </Action>
        )}
      </p>
    </div>
  );
}

function Divider({ task }: { task: LiveTask }) {
  const reset = task.status === 'passed' ? 'The app was reset' : 'Resetting the app';
  return (
    <h3 class="divider">
      <Icon name={task.kind === 'reset' ? 'replayed' : 'person'} />
      {task.kind === 'reset' ? reset : 'You took over'}
    </h3>
  );
}

function Plan({ steps }: { steps: string[] }) {
  return (
    <div class="plan">
      <h4>Plan</h4>
      <ol aria-label="Plan">
        {steps.map((step) => (
          <li dir="auto">{step}</li>
        ))}
      </ol>
    </div>
  );
}

function MessageRow({ message, task }: { message: Message; task: LiveTask }) {
  const isRead = message.status === 'read';
  const unread = isUnderWay(task) ? 'Waiting in line' : 'Not read before the goal ended';
  return (
    <li class="said">
      <p class={isRead ? 'bubble' : 'bubble unread'} dir="auto">
        {message.text}
      </p>
      <p class="said-about">
        <span role="status">
          <Icon name={isRead ? 'passed' : 'clock'} />
          {isRead ? 'Read' : unread}
        </span>
      </p>
    </li>
  );
}

/** The steps of a batch share one thought. */
function withoutEcho(step: Step, before: Step | undefined): Step {
  return step.thought === before?.thought ? { ...step, thought: undefined } : step;
}

/** In order of time, but what is still waiting comes last, where the reader is. */
function timelineOf(task: LiveTask): VNode[] {
  const entries = [
    ...task.steps.map((step, index) => ({
      at: step.at,
      waits: false,
      row: <StepRow key={index} step={withoutEcho(step, task.steps[index - 1])} task={task} />,
    })),
    ...task.messages.map((message) => ({
      at: message.at,
      waits: message.status === 'waiting',
      row: <MessageRow key={`message ${message.id}`} message={message} task={task} />,
    })),
    ...task.cards.map((card) => ({
      at: card.at,
      waits: card.status === 'open',
      row: <CardView key={`card ${card.id}`} card={card} task={task} />,
    })),
  ];
  return entries.sort((a, b) => +a.waits - +b.waits || Date.parse(a.at) - Date.parse(b.at)).map(({ row }) => row);
}

export function Task({ task }: { task: LiveTask }) {
  const timeline = timelineOf(task);
  return (
    <article class="task">
      {isGoal(task) ? <Goal task={task} /> : <Divider task={task} />}
      {!!task.plan?.length && <Plan steps={task.plan} />}
      {timeline.length > 0 && (
        <ol class="timeline" aria-label="Steps">
          {timeline}
        </ol>
      )}
      {(isGoal(task) || task.status !== 'passed') && <Outcome task={task} />}
      {task.notes.map((note) => (
        <p class="hint prose" dir="auto">
          {note}
        </p>
      ))}
    </article>
  );
}
