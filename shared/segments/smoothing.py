"""Jelinek-Mercer smoothing, with the paper's weights."""

from pecia.shared.compute.arrays import Float64s

DOCUMENT_WEIGHT = 0.6
COLLECTION_WEIGHT = 0.4


def smoothed(in_document: Float64s | float, in_collection: Float64s) -> Float64s:
    return DOCUMENT_WEIGHT * in_document + COLLECTION_WEIGHT * in_collection
