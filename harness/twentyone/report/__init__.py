"""Renderers over saved results."""
