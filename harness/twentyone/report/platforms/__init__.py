"""Reports that CI and course platforms read."""
