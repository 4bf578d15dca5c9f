# Replays the committed flows on an Android emulator. It has no key and calls no model, so it runs for forks too.
name: Mobile tests on Android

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
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - id: install
        run: npm ci
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
      # Build or download your app here, to the path that mobileApp names. For example:
      # - run: ./gradlew assembleDebug
      - name: Let the emulator use KVM
        run: |
          echo 'KERNEL=="kvm", GROUP="kvm", MODE="0666", OPTIONS+="static_node=kvm"' | sudo tee /etc/udev/rules.d/99-kvm.rules
          sudo udevadm control --reload-rules
          sudo udevadm trigger --name-match=kvm
      - id: tests
        uses: reactivecircus/android-emulator-runner@v2
        with:
          # Record on the same version and model, so that the flows meet the same screens.
          api-level: 34
          profile: pixel_6
          target: google_apis
          arch: x86_64
          script: npx playwright test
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
