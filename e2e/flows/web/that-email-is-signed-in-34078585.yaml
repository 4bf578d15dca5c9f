version: 1
kind: see
goal: that {{email}} is signed in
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
      - { heading: "Signed in as {{*}}", in: "{{email}}" }
      - { text: "{{email}}" }
