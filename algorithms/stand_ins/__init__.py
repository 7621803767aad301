"""Quicker code for scikit-learn's clusterers, which a search runs in their place.

Each gives the partition that scikit-learn gives with the same seed, and sets only `labels_`. It
either repeats scikit-learn's arithmetic, or calls scikit-learn where rounding could decide a label.
Inside `reusing`, fits on the same data share what does not depend on their setting.
"""
