"""Runs the fuzz targets. See docs/testing.md."""
