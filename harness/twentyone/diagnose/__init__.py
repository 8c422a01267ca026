"""From failing runs to findings, for any assignment."""
