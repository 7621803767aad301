_target_: algorithms.initializers.kkz
about:
  note: >-
    The row of largest norm, then always the farthest row (Katsavounidis, Kuo and Zhang 1994).
  random: false
