"""The inputs of the k-means benchmarks. Those marked ‡ were picked after the tuning."""

import gzip
import os
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.datasets import load_sample_image, make_blobs
from sklearn.feature_extraction.image import extract_patches_2d
from sklearn.preprocessing import normalize

from benchmarks.measure import dataset

_FASHION = Path(os.environ.get("FASHION_MNIST", "/usr/share/datasets/fashion-mnist"))
_IDX_HEADER = 16  # bytes


def _pixels(name):
    return load_sample_image(name).reshape(-1, 3) / 255


def _fashion():
    path = _FASHION / "train-images-idx3-ubyte.gz"
    if not path.exists():
        raise SystemExit(
            f"There is no {path}. Install Debian's dataset-fashion-mnist, or set FASHION_MNIST."
        )
    pixels = np.frombuffer(gzip.decompress(path.read_bytes()), np.uint8, offset=_IDX_HEADER)
    return pixels.reshape(-1, 784)[:30_000] / np.float32(255)


def _unit_vectors(rng, n, d, topics=1):
    """Generated stand-ins for embeddings: the i-th principal axis has variance 1 / i."""
    X = rng.normal(size=(n, d))
    if topics > 1:
        X += rng.normal(size=(topics, d))[rng.integers(topics, size=n)]
    rotation = np.linalg.qr(rng.normal(size=(d, d)))[0]
    return normalize(X / np.sqrt(np.arange(1, d + 1)) @ rotation).astype(np.float32)


def _patches(n, side):
    image = load_sample_image("china.jpg")
    patches = extract_patches_2d(image, (side, side), max_patches=n, random_state=0)
    return patches.reshape(n, -1) / np.float32(255)


@cache
def narrow():
    rng = np.random.default_rng(0)
    blobs = make_blobs(150_000, 3, centers=30, cluster_std=1.5, random_state=0)[0]
    return {
        "pixels 273k×3": (_pixels("china.jpg"), 24),
        "uniform 100k×4": (rng.random((100_000, 4)), 30),
        "blobs 150k×3": (blobs, 30),
        "normal 20k×4": (rng.normal(size=(20_000, 4)), 24),
        "iris": (dataset("iris").X, 3),
        "sipu/a3": (dataset("sipu/a3").X, 50),
        "letter": (dataset("letter").X, 26),
        "flower pixels 273k×3 ‡": (_pixels("flower.jpg"), 8),
        "sipu/worms_2 ‡": (dataset("sipu/worms_2").X, 35),
        "lognormal 60k×20 ‡": (rng.lognormal(sigma=0.5, size=(60_000, 20)), 40),
        "normal 40k×3": (rng.normal(size=(40_000, 3)), 16),
        "uniform 60k×4": (rng.random((60_000, 4)), 20),
    }


@cache
def wide():
    """In float32, unless the name says otherwise."""
    rng, fashion = np.random.default_rng(0), _fashion()
    blobs = make_blobs(100_000, 64, centers=10, cluster_std=12, random_state=0)[0]
    return [
        ("Fashion-MNIST 30k×784", fashion, 12),
        ("Fashion-MNIST 30k×784", fashion, 80),
        ("Fashion-MNIST 20k×784", fashion[:20_000], 700),
        ("unit vectors 40k×320", _unit_vectors(rng, 40_000, 320), 200),
        ("uniform 40k×96", rng.random((40_000, 96), np.float32), 120),
        ("image patches 50k×192 ‡", _patches(50_000, 8), 256),
        ("topics 15k×1024 ‡", _unit_vectors(rng, 15_000, 1024, topics=300), 50),
        ("blobs 100k×64, float64 ‡", blobs, 10),
    ]


def fresh_wide():
    """Picked after `max_samples="auto"` was tuned on those above."""
    rng = np.random.default_rng(1)
    return [
        ("usps §", dataset("usps").X.astype(np.float32), 30),
        ("image patches 40k×432 §", _patches(40_000, 12), 100),
        ("topics 40k×512 §", _unit_vectors(rng, 40_000, 512, topics=100), 150),
    ]


def documents(n=20_000, terms=30_000, topics=40, length=80):
    """Generated term counts with Zipf's law, shifted per topic, and scaled to length 1."""
    rng = np.random.default_rng(0)
    shifts = 500 * rng.integers(topics, size=(n, 1)) * (rng.random((n, length)) < 0.4)
    columns = ((rng.zipf(1.2, (n, length)) + shifts) % terms).astype(np.int32).ravel()
    rows = np.arange(n, dtype=np.int32).repeat(length)
    return normalize(sparse.csr_matrix((np.ones(n * length), (rows, columns)), (n, terms)).log1p())
