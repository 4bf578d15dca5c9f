version: 1
kind: run
goal: Sort products by {{order}}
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
        why: Pick the order in the sort picker and see whether it needs confirming.
    proof:
      - { picker: Sort products by, value: "{{order}}" }
