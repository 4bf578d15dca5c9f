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
      - { slider: Monthly budget }
      - { tab: Settings, selected: true }
    steps:
      - slide: { slider: Monthly budget, id: budget }
        value: "{{dollars}}"
        expect: { slider: Monthly budget, value: "{{dollars}}" }
        why: I slide the Monthly budget slider to {{dollars}}.
    proof:
      - { text: "${{dollars}}", in: Monthly budget }
      - { slider: Monthly budget, value: "{{dollars}}" }
