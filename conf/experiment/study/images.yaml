defaults: [study/real, _self_]
title: Images
datasets: [orl, yale, jaffe, umist, warp_pie10p, usps_1854, semeion, mfeat_pixel, binalpha, coil20]
pca: 0.9
