version: 1
platform: web
start: Home
screens:
  - name: Home
    title: Counter
    controls:
      - { button: Add }
      - { tab: Settings, to: Settings }
  - name: Settings
    controls:
      - { button: Forget me, in: Account, risk: account }
