version: 1
kind: run
goal: Sort products by {{order}}
app: com.example.shop
routes:
  - from:
      - { heading: Settings }
      - { switch: Dark mode }
      - { switch: Order updates }
      - { switch: Newsletter }
      - { slider: Monthly budget }
      - { tab: Settings, selected: true }
    steps:
      - choose: { button: Sort products by, id: sort }
        option: "{{order}}"
        expect: { text: "{{order}}" }
        why: I choose the order in the Sort products by picker.
    proof:
      - { button: Sort products by, in: "{{order}}", disabled: false }
      - { text: "{{order}}" }
