title: Ways of choosing the number of clusters, on 43 labelled sets
include: [choose_k/unknown, choose_k/known]
