# Recipes. Each part of a shape gives its class (0 is noise), its number of rows, and one of:
#   polygon: corners, filled evenly, less the polygon `minus`
#   ellipse: [x, y, half width, half height], filled evenly outside the share `hollow` of its size;
#     a `crowding` above 1 draws the points towards the centre
#   gaussian: [x, y, standard deviation], cut off at `clip` deviations, `stretch` times as high as wide
#   curve: [x, y] of a pole, with `radii`, `degrees` and `noise`. Equally many rows lie between
#     each two values of such a list
# `name:5000` draws the same shape with 5000 rows. The likenesses of real sets are fitted to their
# outlines and densities, and never to a method's score.

gaussians:
  title: Gaussians
  source: gaussians
  credit: Generated; round Gaussian clusters
  # docs/data.md defines these.
  settings: {rows: 2000, columns: 2, clusters: 10, overlap: 0.02, imbalance: 1, noise: 0, outliers: 0, draw: 0}

flame_generated:
  title: Flame (generated)
  source: generated
  credit: Generated to resemble Flame; not the original data
  parts:
    - class: 1
      rows: 116
      polygon: [[0.3, 22.6], [1.3, 23.6], [3.5, 21.2], [5.2, 20.6], [6.5, 20], [9, 20], [10.8, 20.4],
        [12.3, 23.2], [13.6, 24.2], [14.4, 23], [12.6, 18.3], [10, 15.3], [7.3, 14.3], [4.6, 15.5], [1.4, 19.3]]
      minus: &core [[5.6, 15], [7.3, 14.3], [9, 14.9], [9, 18.5], [5.6, 18.5]]
    - {class: 1, rows: 37, polygon: *core}
    - {class: 2, rows: 85, ellipse: [7.2, 24.2, 3.6, 4], crowding: 1.3}
    - {class: 2, rows: 2, ellipse: [1.6, 27.2, 0.5, 0.9]}

compound_generated:
  title: Compound (generated)
  source: generated
  credit: Generated to resemble Compound; not the original data
  parts:
    - {class: 1, rows: 158, ellipse: [15.8, 9.4, 6.3, 3.8], hollow: 0.56}
    - class: 2
      rows: 92
      polygon: [[30.8, 16], [32.3, 17.6], [32, 19.3], [33.5, 19.9], [34.6, 18.7], [37.5, 19], [39.2, 17.3],
        [38.3, 16.1], [35.2, 17.1], [34.2, 16], [34.5, 13.9], [32, 14.2]]
    - class: 3
      rows: 50
      polygon: [[26.5, 7.5], [43, 7.5], [43, 22.8], [26.5, 22.8]]
      minus: [[29.6, 15.5], [31, 20.6], [39, 20.2], [40.4, 16], [35.5, 12.6], [31.5, 12.8]]
    - {class: 4, rows: 45, ellipse: [18.8, 19, 4.2, 4.2], crowding: 2}
    - {class: 5, rows: 38, ellipse: [10.6, 19.4, 4.2, 4.2], crowding: 2}
    - {class: 6, rows: 16, ellipse: [16.3, 9.5, 1.5, 0.7]}

aggregation_generated:
  title: Aggregation (generated)
  source: generated
  credit: Generated to resemble Aggregation; not the original data
  parts:
    - {class: 1, rows: 273, ellipse: [17.5, 7.2, 7.5, 5.6]}
    - class: 2
      rows: 170
      polygon: [[3.2, 23.3], [5.3, 26.8], [9.5, 28.7], [15.8, 29.2], [13.2, 25.5], [12.8, 21.5], [15.8, 17],
        [12, 16.2], [7, 17.4], [4.2, 20.3]]
    - {class: 3, rows: 125, ellipse: [33, 22.6, 3.8, 5.9]}
    - {class: 3, rows: 5, ellipse: [33, 15.5, 0.4, 1.4]}
    - {class: 4, rows: 102, ellipse: [33.1, 8.7, 3.7, 5.3]}
    - {class: 5, rows: 45, ellipse: [21.6, 23, 3.4, 2.3]}
    - {class: 6, rows: 34, ellipse: [6.7, 3.5, 2.1, 1.7]}
    - {class: 7, rows: 34, ellipse: [7.4, 11.8, 2.5, 1.9]}

pathbased_generated:
  title: Pathbased (generated)
  source: generated
  credit: Generated to resemble Pathbased; not the original data
  parts:
    - class: 1
      rows: 110
      curve: [18.8, 17]
      radii: [14.8, 14.2, 12.8, 13.1, 13.8, 14.1, 14, 13.6, 13.4, 13.9, 14.5]
      degrees: [-64, -35, -6, 15, 47, 80, 111, 144, 176, 205, 239]
      noise: [0.3, 0.7, 1.1, 0.6, 0.35, 0.4, 0.35, 0.4, 0.6, 0.4, 0.35]
    - {class: 2, rows: 97, gaussian: [12.6, 16, 2.4], clip: 2.2, stretch: 1.15}
    - {class: 3, rows: 93, gaussian: [24.7, 16.3, 2.5], clip: 2.1, stretch: 1.2}

spiral_generated:
  title: Spiral (generated)
  source: generated
  credit: Generated to resemble Spiral; not the original data
  parts:
    - <<: &arm {curve: [18.4, 16.6], noise: 0.04}
      class: 1
      rows: 101
      radii: [2.9, 4.2, 5.8, 7.2, 8.3, 9.3, 10.6, 12.3, 13.5, 14.2, 15]
      degrees: [93, 446]
    # These two arms crowd at their inner ends.
    - <<: *arm
      class: 2
      rows: 105
      radii: [3.5, 4.3, 5.3, 6.6, 8.1, 9.4, 10.2, 11.2, 13, 14.9, 16.2]
      degrees: [217, 238, 269, 308, 344, 379, 416, 456, 495, 531, 566]
    - <<: *arm
      class: 3
      rows: 106
      radii: [3.5, 4.1, 5.2, 6.1, 7.4, 9.1, 10.8, 12, 12.9, 14.2, 16]
      degrees: [-29, -10, 23, 62, 104, 142, 178, 213, 251, 290, 328]

blobs_generated:
  title: Blobs (generated)
  source: generated
  credit: Generated; five Gaussian blobs
  parts:
    - {class: 1, rows: 200, gaussian: [10, 10, 1.5]}
    - {class: 2, rows: 200, gaussian: [20, 12, 1.5]}
    - {class: 3, rows: 200, gaussian: [14, 21, 1.5]}
    - {class: 4, rows: 200, gaussian: [27, 22, 1.5]}
    - {class: 5, rows: 200, gaussian: [31, 9, 1.5]}

# The five sets of HC's Figures 1 and 2 cannot be found. These follow what its text says of them.
nested_standin:
  title: Nested (stand-in)
  source: generated
  credit: Generated stand-in for the lost data-c-cc-nu-n; a cluster inside a ring, with noise
  parts:
    - {class: 1, rows: 320, ellipse: [10, 10, 8, 8], hollow: 0.82}
    - {class: 2, rows: 110, gaussian: [10, 10, 1.1], clip: 2.5}
    - {class: 3, rows: 130, gaussian: [27, 11, 1.4], clip: 2.5}
    - {class: 0, rows: 30, polygon: [[0, 0], [33, 0], [33, 20], [0, 20]]}
densities_standin:
  title: Densities (stand-in)
  source: generated
  credit: Generated stand-in for the lost data-c-cv-nu-n; unequal densities, with noise
  parts:
    - {class: 1, rows: 200, gaussian: [7, 13, 0.9], clip: 2.5}
    - {class: 2, rows: 160, gaussian: [16, 5, 1.4], clip: 2.5}
    - {class: 3, rows: 140, gaussian: [25, 13, 2.0], clip: 2.5}
    - {class: 0, rows: 30, polygon: [[0, 0], [33, 0], [33, 20], [0, 20]]}
split_ring_standin:
  title: Split ring (stand-in)
  source: generated
  credit: Generated stand-in for the lost data-uc-cc-nu-n; two clusters that form a ring, with noise
  parts:
    - {class: 1, rows: 180, curve: [10, 10], radii: [7, 7], degrees: [103, 257], noise: 0.4}
    - {class: 2, rows: 120, gaussian: [27, 10, 1.3], clip: 2.5}
    - {class: 3, rows: 180, curve: [10, 10], radii: [7, 7], degrees: [-77, 77], noise: 0.4}
    - {class: 0, rows: 25, polygon: [[0, 0], [33, 0], [33, 20], [0, 20]]}
linked_standin:
  title: Linked (stand-in)
  source: generated
  credit: Generated stand-in for the lost data-link2; clusters joined by thin links
  parts:
    - {class: 1, rows: 150, gaussian: [6, 6, 1.4], clip: 2.5}
    - {class: 2, rows: 150, gaussian: [19, 6, 1.4], clip: 2.5}
    - {class: 3, rows: 150, gaussian: [19, 18, 1.4], clip: 2.5}
    - {class: 0, rows: 10, ellipse: [12.5, 6, 3.6, 0.3]}
    - {class: 0, rows: 9, ellipse: [19, 12, 0.3, 3.1]}
noisy_standin:
  title: Noisy (stand-in)
  source: generated
  credit: Generated stand-in for the lost dataX; four clusters in heavy noise
  parts:
    - {class: 1, rows: 120, gaussian: [6, 6, 1.2], clip: 2.5}
    - {class: 2, rows: 120, gaussian: [19, 5, 1.2], clip: 2.5}
    - {class: 3, rows: 120, gaussian: [7, 18, 1.2], clip: 2.5}
    - {class: 4, rows: 120, gaussian: [20, 19, 1.2], clip: 2.5}
    - {class: 0, rows: 80, polygon: [[0, 0], [26, 0], [26, 24], [0, 24]]}
