version: 1
kind: read
goal: The count
output: "{count:number}"
routes:
  - from:
      - { heading: Counter }
      - { button: Add }
    read:
      fields:
        count: { text: "Count: {{#}}", as: number }
