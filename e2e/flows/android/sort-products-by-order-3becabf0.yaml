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
      - { picker: Sort products by }
      - { slider: Monthly budget }
    steps:
      - choose: { picker: Sort products by, id: sort }
        option: "{{order}}"
        expect: { picker: Sort products by, value: "{{order}}" }
        why: Choose the order in the sort picker.
    proof:
      - { picker: Sort products by, value: "{{order}}" }
