title: Everything from this paper
include: [celebi/results]
