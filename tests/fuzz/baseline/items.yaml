hash:
  - &every-type
    pk: { S: a }
    s: { S: text }
    "n": { N: "5" }
    b: { B: AQI= }
    t: { BOOL: true }
    z: { "NULL": true }
    ss: { SS: [a, b] }
    ns: { NS: ["1", "5"] }
    bs: { BS: [AQI=] }
    a: { L: [{ N: "1" }, { S: a }, { M: { a: { L: [] } } }] }
    m: { M: { a: { N: "1" }, m: { M: { s: { S: é } } } } }
  - { pk: b, "n": 9.9e125 }
range:
  - { <<: *every-type, sk: { S: a } }
  - { pk: a, sk: ab, "n": -1, s: "" }
  - { pk: a, sk: b, a: [] }
  - { pk: b, sk: a, m: {} }
indexed:
  - { pk: a, sk: a, g: a, gs: a, gk: a, l: b, lk: a, "n": 1 }
  - { pk: a, sk: b, g: a, gs: a, l: a, ttl: 4000000000 }
  - { pk: b, sk: a, gk: a }
