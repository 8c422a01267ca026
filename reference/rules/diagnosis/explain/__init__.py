"""From a difference between facts to a fault of the catalogue."""
