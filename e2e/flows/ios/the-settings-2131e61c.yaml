version: 1
kind: read
goal: The settings
output: "{darkMode:boolean,monthlyBudget:number,newsletter:boolean,orderUpdates:boolean}"
app: com.example.shop
routes:
  - from:
      - { heading: Settings }
      - { switch: Dark mode }
      - { switch: Order updates }
      - { switch: Newsletter }
      - { slider: Monthly budget }
      - { tab: Settings, selected: true }
    read:
      fields:
        darkMode: { switch: Dark mode, in: "{{*}}", as: checked }
        newsletter: { switch: Newsletter, in: "{{*}}", as: checked }
        orderUpdates: { switch: Order updates, in: "{{*}}", as: checked }
        monthlyBudget: { text: "${{#}}", in: Monthly budget, as: number, label: Monthly budget }
