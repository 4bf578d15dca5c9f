version: 1
kind: run
goal: Open the settings
routes:
  - from:
      - { heading: Corner Shop }
      - { field: search text }
      - { tab: Shop, selected: true }
    steps:
      - tap: { tab: Settings, id: tab-settings }
        expect:
          - { tab: Settings, selected: true }
          - { heading: Settings }
        why: Tap the Settings tab.
    proof:
      - { heading: Settings }
