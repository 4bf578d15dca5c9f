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
      - { picker: Sort products by }
      - { slider: Monthly budget }
    claim: true
    proof:
      - { text: "Signed in as {{*}}", in: "{{email}}" }
      - { text: "{{email}}" }
