title: The data sets
paper: hc
layout: datasets
datasets: [flame, compound, aggregation, pathbased, spiral,
  flame_generated, compound_generated, aggregation_generated, pathbased_generated, spiral_generated,
  nested_standin, densities_standin, split_ring_standin, linked_standin, noisy_standin]
note: Five of the paper's ten sets cannot be found. The stand-ins follow its words about them.
