"""Finds the tests, runs each on the devices that are present, and counts the results."""
