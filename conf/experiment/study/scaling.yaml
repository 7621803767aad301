title: Time as the data grows
include: [study/rows, study/columns, study/k]
