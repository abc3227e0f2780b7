"""A simplified game, which numpy plays hundreds of times at once so that `veteran` can search.

It has the combat units only. Leaders and carriers are properties of the units that they serve.
"""
