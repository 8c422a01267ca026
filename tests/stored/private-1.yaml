format: 1
seed: "0123"
extensions:
  "11": {until: "2027-03-04 12:00-05:00", reason: Away.}
overrides:
  "12": {score: 80, reason: Regraded.}
entries:
  "13": src/Final.java
