"""Text as lines of words. Each character is a word, a separator or listed markup, or is refused."""
