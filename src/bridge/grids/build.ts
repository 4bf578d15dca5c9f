import path from 'node:path';

/** What names a run on the common CI services. It is the same on every shard. */
const RUN_IDS = [
  'GITHUB_RUN_ID',
  'CI_PIPELINE_ID',
  'CIRCLE_WORKFLOW_ID',
  'BUILDKITE_BUILD_ID',
  'BUILD_BUILDID',
  'BUILD_TAG',
];

/** The name under which a cloud groups the sessions of one run. Outside CI, what workers share is their parent. */
export function buildName(projectDir: string): string {
  const run = RUN_IDS.map((name) => process.env[name]).find(Boolean) ?? `local ${process.ppid}`;
  return `${path.basename(projectDir)} ${run}`;
}
