version: 1
kind: run
goal: Open the shop
output: '[number "the price of a product"]'
app: com.example.shop
routes:
  - from:
      - { heading: Settings }
      - { switch: Dark mode }
      - { switch: Order updates }
      - { switch: Newsletter }
      - { picker: Sort products by }
      - { slider: Monthly budget }
    steps:
      - tap: { tab: Shop, id: tab_shop }
        expect:
          - { tab: Shop, selected: true }
          - { heading: Corner Shop }
        why: Tap the Shop tab.
    proof:
      - { heading: Corner Shop }
      - { tab: Shop, selected: true }
    scroll: true
    read:
      list: Corner Shop
      each: { text: [ "${{#}}", "${{#}} Sold out" ], as: number }
