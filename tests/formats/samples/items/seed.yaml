users:
  - id: yaml
    admin: false
    manager: null
    zip: "01234"
    note: |
      Two lines, whose
      breaks are kept.
    motto: "One line,
      folded"
  - id: yaml-2
    age: 12
