"""What `twentyone init` writes, and what runs inside the Gradescope bundle."""
