"""What decides a verdict, and nothing else. To read it, start at `checker`."""
