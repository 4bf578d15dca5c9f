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
      - tap: { tab: Settings, id: tab_settings }
        expect:
          - { tab: Settings, selected: true }
          - { heading: Settings }
        why: Tap the Settings tab.
    proof:
      - { heading: Settings }
