"""What a class is: its definition, its parameters and its table. Trusted."""
