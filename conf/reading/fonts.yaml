# Signs that old fonts do not name. Under a pattern for the font's name, each code and its sign.

CMMI|MathItalic: {11: α, 12: β, 13: γ, 14: δ, 15: ε, 21: λ, 22: μ, 26: ρ, 27: σ, 34: ε, 58: ., 59: ",",
  96: ℓ}
CMSY|MathSymbols: {0: "-", 1: ·, 2: ×, 3: "*", 6: ±}
^Adv: {0xBC: "=", 0xF0: (, 0xDE: ), 0xFE: +}
^$|^[FT]\d+$|^Type3: {21: –, 22: —, 27: ff, 28: fi, 29: fl, 30: ffi, 31: ffl}  # TeX's bitmap fonts
^AdvPSMP1[03]|^MathematicalPi-One: {97: α, 98: β, 99: γ, 100: δ, 101: ε, 103: η, 104: θ, 107: λ, 108: μ,
  113: ρ, 114: σ, 115: τ}
