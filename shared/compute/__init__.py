"""Kernels, threads, spilling to disk, and Dask."""
