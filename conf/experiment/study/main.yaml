title: The main tables
include: [study/real, study/shapes]
