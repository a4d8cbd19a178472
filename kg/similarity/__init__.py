"""Similarity between synsets and between words.

Each measure is one plain function of two *lines*. A line lists what the measure needs of an item (its
ancestors, its related glosses, its contexts) and ends with the item's own id. Single calls run that function
in Python, so they start at once; batches run the same function compiled by Numba.
"""
