# Replays the committed flows on several machines, with no key, and merges their reports.
name: Mobile tests in shards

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
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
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
        run: npx playwright test --shard=${{ matrix.shard }}/${{ strategy.job-total }} --reporter=dot,blob
        env:
          AGENT_FLOWS: replay
          PLAYWRIGHT_BLOB_OUTPUT_DIR: blob-report
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: mobile-blob-${{ matrix.shard }}
          path: blob-report
          overwrite: true
          retention-days: 1

  merge:
    needs: test
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - id: install
        run: npm ci
      - uses: actions/download-artifact@v8
        with:
          pattern: mobile-blob-*
          path: blob-report
          merge-multiple: true
      - id: merge
        name: Write the reports that the config lists
        run: npx playwright merge-reports --config playwright.config.ts blob-report
      - id: allure
        run: if [ -d allure-results ]; then npx allure generate allure-results --clean; fi
        env:
          ALLURE_NO_ANALYTICS: 'true'
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: mobile-reports
          path: |
            agent-report
            playwright-report
            allure-report
          overwrite: true
          retention-days: 14
      # Merging succeeds whatever the tests did, and this job is the one to require of a pull request.
      - id: verdict
        name: Fail unless every shard passed
        run: test "$SHARDS" = success
        env:
          SHARDS: ${{ needs.test.result }}
