version: 1
kind: run
goal: Attach the receipt and send it to support
app: com.example.shop
routes:
  - from:
      - { heading: Support }
      - { button: Navigate up }
      - { button: Attach a file }
      - { button: Send to support }
      - { tab: Settings, selected: true }
    files:
      receipt.txt: any
    steps:
      - attach: { button: Attach a file, id: attach }
        file: receipt.txt
        expect: { dialog: Recent }
        why: I attach the receipt first, since sending is disabled until then.
      - tap: { button: receipt.txt }
        expect: { heading: Support }
        why: The system's picker shows, so I tap the receipt in it.
      - tap: { button: Send to support, id: send }
        risk: send
        expect: { text: Thank you. We have received receipt.txt }
        why: The receipt is attached, so I send it to support.
    proof:
      - { heading: Support }
      - { text: Thank you. We have received receipt.txt }
