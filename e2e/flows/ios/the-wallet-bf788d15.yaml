version: 1
kind: read
goal: The wallet
output: "{accountNumber:string,balance:number}"
app: com.example.shop
routes:
  - from:
      - { heading: Wallet }
      - { button: Back }
      - { button: "Top up ${{#}}" }
      - { tab: Settings, selected: true }
    read:
      fields:
        accountNumber: { text: "{{*}}", label: Account number }
        balance: { text: "[#{{#}}]", as: number, label: Balance }
