# Sets with no known download. A mirror holds each as other/<name>.csv: a header, then the rows.
ruspini:
  title: Ruspini
  source: mirror
  shape: [75, 2]
  credit: Ruspini 1970
  cite: [ruspini1970]
german_towns:
  title: German towns
  aliases: [Bavarian postal zones, Bavaria, Späth]
  source: mirror
  shape: [89, 3]
  credit: Späth 1980
  cite: [spaeth1980]
