# Each night a model may heal the flows, and record those that are missing. What changed comes as a pull request.
# It needs the secret OPENAI_API_KEY, and the setting "Allow GitHub Actions to create and approve pull requests".
name: Heal mobile flows

on:
  schedule:
    - cron: '17 3 * * *'
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

concurrency: ${{ github.workflow }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - id: install
        run: npm ci
      - id: tests
        run: npx playwright test
        env:
          AGENT_FLOWS: auto
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          OPENAI_BASE_URL: ${{ vars.OPENAI_BASE_URL }}
      # Only a test that passed leaves a heal, so one that failed need not hold the others back.
      - id: accept
        if: ${{ !cancelled() && steps.tests.outcome != 'skipped' }}
        run: npx playwright-mobile-agent flows accept
      - uses: peter-evans/create-pull-request@v8
        if: ${{ !cancelled() && steps.accept.outcome == 'success' }}
        with:
          add-paths: ':(glob)**/flows/**/*.yaml'
          branch: healed-mobile-flows
          delete-branch: true
          commit-message: Update the mobile flows
          title: Update the mobile flows
          body: |
            These flows were healed or recorded by tests that passed. Merge this if the app was meant to change so.

            [The run](${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}) has the reports.
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: mobile-reports
          path: |
            agent-report
            playwright-report
            allure-results
            test-results
          retention-days: 14
