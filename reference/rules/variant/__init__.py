"""Everything that is written from game.yaml. See docs/variants.md."""
