version: 1
kind: run
goal: Open the settings
app: com.example.shop
routes:
  - from:
      - { heading: Corner Shop }
      - { field: Search products }
      - { tab: Shop, selected: true }
    steps:
      - tap: { tab: Settings, id: tab-settings }
        expect:
          - { tab: Settings, selected: true }
          - { heading: Settings }
        why: I tap the Settings tab.
    proof:
      - { heading: Settings }
