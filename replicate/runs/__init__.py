"""Carry out a plan's runs: here, in worker processes or on a cluster, storing each as it ends."""
