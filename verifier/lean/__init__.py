"""The second opinion: claims restated in Lean, and confirmed there. See docs/lean.md."""
