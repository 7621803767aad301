title: Macro F1, after one-to-one matching
short: Macro F1
aliases: [Macro F1, F1 macro, macro F, macro F-measure, macro F1-score, macro-averaged F1, 宏F1]
_target_: algorithms.metrics.f_macro
inputs: [truth, labels]
better: higher
decimals: 4
variant_of: f_classes
bounds: [0, 1]
