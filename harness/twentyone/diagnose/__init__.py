"""Pure reasoning from runs to faults, for any assignment."""
