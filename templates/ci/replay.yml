# Replays the committed flows in Chrome. It has no key and calls no model, so it runs for forks too.
name: Mobile tests

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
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
          AGENT_FLOWS: replay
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
