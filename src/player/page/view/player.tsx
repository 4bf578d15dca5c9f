import { useControls } from '../controls.js';
import { useKeys } from '../keys.js';
import type { Run } from '../run/run.js';
import { GoalCard, StepCard } from './detail.js';
import { Failure } from './failure.js';
import { Filmstrip } from './filmstrip.js';
import { Header } from './header.js';
import { Verdicts } from './judged.js';
import { Outline } from './outline.js';
import { Dialog, KeyHelp } from './overlay.js';
import type { Scene } from './scene.js';
import { Stage } from './stage.js';
import { Told } from './told.js';
import { Transport } from './transport.js';

function Body(scene: Scene) {
  const { run, moment, controls } = scene;
  return (
    <>
      <main>
        <div class="layout">
          <Stage {...scene} />
          <div class="cards">
            <Verdicts {...scene} />
            <Failure {...scene} />
            {moment.kind !== 'note' && <StepCard {...scene} />}
            <Told {...scene} />
            {moment.goal && moment.goal.kind !== 'step' && <GoalCard run={run} goal={moment.goal} />}
          </div>
          <Outline {...scene} />
        </div>
      </main>
      <footer>
        {run.pictures.length > 0 && <Filmstrip {...scene} />}
        <Transport {...scene} />
      </footer>
      {controls.overlay === 'zoom' && (
        <Dialog title={moment.entry.title} controls={controls}>
          <Stage {...scene} />
        </Dialog>
      )}
    </>
  );
}

export function Player({ run }: { run: Run }) {
  const controls = useControls(run);
  useKeys(controls, run);
  const moment = run.moments[controls.index];
  return (
    <>
      <Header run={run} controls={controls} />
      {moment ? (
        <Body run={run} moment={moment} controls={controls} />
      ) : (
        <main>
          <p class="empty">The agent was given no goal, so there is nothing to play.</p>
        </main>
      )}
      {controls.overlay === 'help' && (
        <Dialog title="Keys" controls={controls}>
          <KeyHelp />
        </Dialog>
      )}
    </>
  );
}
