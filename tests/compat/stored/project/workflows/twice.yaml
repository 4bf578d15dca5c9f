version: 1
name: reads what it added
tags: ['@budget:0.50']
steps:
  - task: add-one
  - task: count
    read: true
    outputVariable: shown
  - when: '{{shown.count}} > 0'
    then:
      - expect: '{{shown.count}} == 1'
