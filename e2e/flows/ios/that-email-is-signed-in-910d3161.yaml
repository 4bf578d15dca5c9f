version: 1
kind: see
goal: that {{email}} is signed in
app: com.example.shop
routes:
  - from:
      - { heading: Settings }
      - { switch: Dark mode }
      - { switch: Order updates }
      - { switch: Newsletter }
      - { slider: Monthly budget }
      - { tab: Settings, selected: true }
    claim: true
    proof:
      - { button: "Signed in as {{*}}", in: "{{email}}", disabled: false }
      - { text: "{{email}}" }
