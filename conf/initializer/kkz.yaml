_target_: algorithms.initializers.kkz
about:
  title: KKZ
  aliases: [Katsavounidis, Katsavounidis et al., "Katsavounidis, Kuo and Zhang"]
  cite: [katsavounidis1994]
  note: >-
    The row of largest norm, then always the farthest row (Katsavounidis, Kuo and Zhang 1994).
  random: false
