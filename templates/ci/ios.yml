# Replays the committed flows on an iOS simulator. It has no key and calls no model, so it runs for forks too.
name: Mobile tests on iOS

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
    runs-on: macos-latest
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
      # Build or download your app here, for the simulator, to the path that mobileApp names. For example:
      # - run: xcodebuild -scheme Shop -sdk iphonesimulator -derivedDataPath build
      - name: Boot a simulator
        run: |
          udid=$(xcrun simctl list devices available --json |
            jq --exit-status --raw-output 'first(.devices[][] | select(.name | startswith(env.PHONE))).udid')
          xcrun simctl bootstatus "$udid" -b
        env:
          # The start of a simulator's name. Name the model that you record on.
          PHONE: iPhone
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
