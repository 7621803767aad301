_target_: algorithms.AutoCluster
about:
  title: AutoCluster
  aliases: []
  cite: []
  note: >-
    Merges small pieces across their weakest borders; in many columns, a vote of three scalings.
    The 43 sets of auto_k informed its design.
  random: false
  k: optional
