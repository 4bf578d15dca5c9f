# yaml-language-server: $schema=../../schema/workflow.schema.json
version: 1
name: sends a gift from one phone to another
tags: ['@workflow', '@devices:2']
needs: [email, password]
steps:
  - { agent: sender, goal: 'Sign in as {{email}} with {{password}}' }
  - { agent: sender, goal: Open the settings }
  - { agent: sender, goal: Open the gifts }
  - agent: sender
    goal: Send a gift
    output: { type: object, properties: { code: { type: string } }, required: [code] }
    outputVariable: gift

  - { agent: friend, goal: 'Sign in as {{email}} with {{password}}' }
  - { agent: friend, goal: Open the settings }
  - { agent: friend, goal: Open the gifts }
  - { agent: friend, goal: 'Redeem the code {{gift.code}}' }
  - agent: friend
    goal: The gift credit
    read: true
    output: { type: object, properties: { credit: { type: number } }, required: [credit] }
    outputVariable: balance
  - { agent: friend, expect: '{{balance.credit}} == 10' }
