version: 1
kind: run
goal: Sign in as {{email}} with {{password}}
locale: ar-EG
app: com.example.shop
routes:
  - from:
      - { heading: Corner Shop }
      - { field: البريد الإلكتروني }
      - { field: كلمة المرور }
      - { button: تسجيل الدخول }
    steps:
      - type: { field: البريد الإلكتروني, id: email }
        text: "{{email}}"
        expect: { field: البريد الإلكتروني, value: "{{email}}" }
        why: I fill in the email and password and tap the sign-in button.
      - type: { field: كلمة المرور, id: password }
        text: "{{password}}"
        expect: { field: كلمة المرور, value: "•{{*}}" }
      - tap: { button: تسجيل الدخول, id: sign-in }
        expect: { field: ابحث عن منتج }
    proof:
      - { heading: Corner Shop }
      - { field: ابحث عن منتج, value: "" }
      - { tab: المتجر, selected: true }
