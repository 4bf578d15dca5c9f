import { useLayoutEffect } from 'preact/hooks';
import { sent } from '../composer/draft.js';
import { useScene } from '../data/scene.js';
import { Button } from '../parts/button.js';
import { useFollow } from './follow.js';
import { Task } from './task.js';
import { Welcome } from './welcome.js';

export function Transcript() {
  const { tasks } = useScene();
  const { ref, isAway, toEnd, onScroll } = useFollow();
  useLayoutEffect(() => sent.subscribe(toEnd), []);
  return (
    <div class="transcript">
      <div ref={ref} class="scroller" role="group" aria-label="Conversation" tabIndex={0} onScroll={onScroll}>
        <div class="column">
          {tasks?.map((task) => (
            <Task key={task.id} task={task} />
          ))}
          {tasks?.length === 0 && <Welcome />}
        </div>
      </div>
      {isAway && <Button onClick={toEnd}>Jump to the latest</Button>}
    </div>
  );
}
