version: 1
kind: run
goal: Search for {{query}}
routes:
  - from:
      - { heading: Corner Shop }
      - { field: search text }
      - { tab: Shop, selected: true }
    steps:
      - type: { field: search text, id: search }
        text: "{{query}}"
        expect:
          - { field: search text, value: "{{query}}" }
          - { row: "", is: changed }
        why: Type the query into the search field.
    proof:
      - { field: search text, value: "{{query}}" }
      - { button: "{{*}}{{query}}{{*}}", disabled: false }
