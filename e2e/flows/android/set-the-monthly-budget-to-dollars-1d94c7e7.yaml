version: 1
kind: run
goal: Set the monthly budget to {{dollars}}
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
      - slide: { slider: Monthly budget, id: budget }
        value: "{{dollars}}"
        expect: { slider: Monthly budget, value: "{{dollars}}" }
        why: Set the budget slider.
    proof:
      - { slider: Monthly budget, value: "{{dollars}}" }
      - { text: "${{dollars}}", in: Monthly budget }
