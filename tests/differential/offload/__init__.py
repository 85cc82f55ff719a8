"""Random offload programs that have one right answer. See docs/testing.md."""
