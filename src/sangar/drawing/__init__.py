"""Helpers for drawing in SVG."""
