title: Quickshift++
citation: Chen and Güttel 2024, the result files of CLASSIX (nla-group/classix)
cite: [chen2024, jiang2018]
about: >-
  It runs the original code of Quickshift++ as a rival. Its values, rounded here to six decimals, are
  an outside check on our code.
claims:
  - id: "{dataset}/{metric}"
    table: classix/shapes
    place: The results on shapes
    method: quickshift_pp
    cells:
      metric: [ari]
      dataset:
        aggregation: ["0.972230"]
        compound: ["0.793849"]
        d31: ["0.926944"]
        flame: ["1.000000"]
        jain: ["1.000000"]
        pathbased: ["0.471744"]
        r15: ["0.979049"]
        spiral: ["0.880607"]
  - id: "{dataset}/{metric}"
    table: classix/real
    place: The results on real data
    method: quickshift_pp
    cells:
      metric: [ari, ami]
      dataset:
        banknote: ["0.344976", "0.507180"]
        dermatology: ["0.654386", "0.769711"]
        ecoli: ["0.728033", "0.680924"]
        glass: ["0.300359", "0.397482"]
        iris: ["0.568116", "0.731585"]
        seeds: ["0.784800", "0.721737"]
        wine: ["0.759908", "0.746273"]
  - id: phoneme
    table: classix/real
    place: The results on real data
    check: lost
    says: Quickshift++ has an ARI of 0.401424 and an AMI of 0.648695 on Phoneme
    remark: Their Phoneme has a column of speakers, and is not the set of that name that we have.
